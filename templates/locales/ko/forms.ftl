## Forms

done-saved = 저장했어요.
form-preview = 미리 보기
form-unsaved = 아직 저장하지 않았어요. 아래 내용을 확인하고 확정해 주세요.
form-changed = 내용이 달라져서 저장하지 않았어요. 바뀐 내용을 확인하고 다시 눌러 주세요.
form-undo = 되돌리기

## Field labels

field-phone = 휴대폰 번호
field-code = 인증번호
field-name = 이름
field-day = 날짜
field-starts_at = 시작 시각
field-minutes = 수업 시간(분)
field-capacity = 정원
field-instructor = 강사 (선택)
field-room = 룸 (선택)
field-booking_open = 예약 받기
field-waitlist_open = 대기 받기
field-accept_conflicts = 확인했어요. 그래도 옮길게요
field-reason = 사유
field-note = 메모 (선택)
field-total = 횟수
field-price = 금액 (원, 선택)
field-unlimited = 횟수 제한 없음
field-starts_on = 시작일
field-ends_on = 종료일
field-pass_id = 회원권
field-in_place_of = 대신 취소할 예약
field-memo = 비공개 메모
field-remove_phone = 번호 지우기
field-kind = 쓸 수 있는 수업
field-days = 요일 또는 일수
field-time = 시작 시각
field-from = 시작
field-requested_at = 신청한 시각
field-after = { right-count }
field-and_later = 이후 매주 수업에도 적용
field-skips_holidays = 휴일에는 쉬기
field-mon = 월
field-tue = 화
field-wed = 수
field-thu = 목
field-fri = 금
field-sat = 토
field-sun = 일
field-q = 검색어
place-in-list = 목록에서 이어 볼 위치
