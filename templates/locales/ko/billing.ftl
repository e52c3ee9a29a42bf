## Plans and statements

billing = 이용 요금
billing-about = 요금제, 사용량과 월별 청구서를 봐요
won-a-month = 월 { $sum }원
plan-texts = 문자 { $included }건 포함, 초과 1건에 { $price }원
plan-caps = 한도: 하루 { $day }건, 한 달 { $month }건, 인증번호 하루 { $codes }건
statements = 청구서
no-statements = 첫 청구서는 다음 달 1일에 나와요.
paid = 납부 완료
unpaid = 미납
extra-texts = 초과 문자 { $count }건
usage = 사용량
usage-line = 회원 { $members } · 예약 { $bookings } · 문자 { $texts }
usage-members = 회원
usage-bookings = 이번 달 예약
usage-texts = 이번 달 문자
chart-members = 날짜별 회원 수
chart-bookings = 수업일별 예약
chart-texts = 날짜별 문자
chart-top = 최대 { $count }
