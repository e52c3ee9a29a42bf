## Dates, as strftime patterns

format-time = %H:%M
format-weekday = %a
format-day_number = %-d
format-day = %-m월 %-d일 (%a)
format-date = %Y년 %-m월 %-d일
format-moment = %-m월 %-d일 (%a) %H:%M
format-deadline = %Y년 %-m월 %-d일 %H:%M
format-iso_day = %F
format-month = %Y년 %-m월

## Every page

product = 빈자리
tagline = 빈자리는 기다린 순서대로
front-help = 스튜디오마다 자기 주소가 있어요. 스튜디오에서 받은 주소({ $example })로 들어가 주세요.
to-start = 처음으로
as-member = 회원 화면
as-staff = 관리 화면
as-owner = 원장 화면
more = 더 보기
see-all = 모두 보기
today = 오늘
previous-week = 이전 주
next-week = 다음 주
reason-given = 사유: { $reason }

## A suspended studio

suspended-title = 지금은 이용할 수 없어요
suspended-for-owner = 서비스 이용이 중지되었어요. 회원, 예약, 대기 순번은 모두 그대로예요. 다시 열려면 서비스 운영자에게 연락해 주세요.
closing-for-owner = { $deadline }에 이 스튜디오의 모든 데이터가 삭제돼요. 그 전에 내보내 주세요.
closing-for-member = 이 스튜디오는 온라인 예약을 마쳤어요. 남은 회원권은 스튜디오에 문의해 주세요.
owner-sign-in = 원장 로그인
