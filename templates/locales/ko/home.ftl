## The staff's home page

home-current = 지금
home-ended = 직전
home-next = 다음
home-lessons = 오늘 수업
home-no-lessons = 이 날은 수업이 없어요.
home-marked = 출결 완료
home-has-caution = 주의사항 있음:
home-bookings = 오늘 예약
home-people = { $count }명
home-lesson-count = 수업 { $count }개
home-lesson-total = { $count }개
home-use-total = { $count }회
home-owing-members = 회원 { $count }명
home-takings = 오늘 매출
home-takings-counts = 판매 { $sales }건 · 환불 { $refunds }건
home-no-takings = 회원권이나 대여를 등록하면 여기에 나와요.
home-unpriced = 금액 없음
home-unmarked = 출석 미체크 수업
home-unmarked-hint = 최근 7일
home-ending = 만료 임박
home-ending-hint = 14일 이내 또는 2회 이하
home-other-decisions = ‘모두 보기’에서 확인해 주세요.
home-more-rows = { $count }건 더 보기
