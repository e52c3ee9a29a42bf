## The monthly report

report = 월간 보고서
report-about = 예약률, 대기, 강사별 수업, 판매
rows-lessons = 수업
rows-lessons-full = 예약률
rows-refills = 대기로 채운 자리
rows-sales = 회원권 판매
rows-refunds = 환불
rows-unused = 미소진 금액
classes-held = 수업 { $count }개 · { $seats }석 중 { $booked }석
refilled-in = 보통 { $count }분 만에 확정
passes-and-uses = { $passes }건 · { $uses }회
unpriced = 금액을 모르는 { $count }건 제외
no-lessons-that-month = 이 달에는 진행한 수업이 없어요.
how-full = 요일·시간별 예약률 (%)
wants-another-class = 수업을 더 열 만한 시간
queue-at = { $day } { $hour }시: 수업 { $lessons }개에서 { $count }명이 끝내 자리를 못 받았어요.
no-long-queues = 정원의 절반만큼 대기가 남은 시간은 없어요.
per-instructor = 강사별 수업과 출석
instructor-line = 수업 { $lessons } · 예약 { $booked } · 출석 { $attended } · 노쇼 { $no_shows }
export-has-all = 처음 { $count }줄이에요. 파일에는 모두 들어 있어요.
no-rows = 해당하는 내용이 없어요.
column-capacity = 정원
column-booked = 예약
column-attended = 출석
column-no_shows = 노쇼
column-left_waiting = 남은 대기
column-minutes_to_refill = 걸린 시간 (분)
column-day = 날짜
column-refund = 환불액
column-value = 미소진 금액

## Follow-up lists

lists = 챙길 회원
lists-about = 만료 임박, 장기 미출석, 잦은 노쇼, 미차감 수업
list-ending = 만료 임박
list-absent = 장기 미출석
list-unreliable = 노쇼·마감 후 취소
list-owing = 미차감 수업
list-ending-help = 회원권이 14일 안에 끝나거나 2회 이하로 남은 회원이에요.
list-absent-help = 쓸 수 있는 회원권이 있는데 30일 넘게 오지 않았고, 예약도 없는 회원이에요.
list-unreliable-help = 최근 90일 동안 노쇼와 마감 후 취소가 두 번 이상인 회원이에요.
list-owing-help = 회원권 없이 수업을 들어서, 다음 회원권에서 차감할 횟수가 있는 회원이에요.
listed-ending = { $day }까지
listed-absent = 마지막 수업 { $day }
listed-unreliable = 마지막 { $day }
listed-owing = { $day }부터
never-came = 아직 온 적이 없어요
times-count = { $count }회
nobody-listed = 해당하는 회원이 없어요.
