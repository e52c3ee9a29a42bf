## Why a request failed, by its code

failure-title = 요청을 처리하지 못했어요
failure-not_found = 찾을 수 없어요. 주소를 다시 확인해 주세요.
failure-signed_out = 로그인이 필요해요.
failure-wrong_role = 이 계정으로는 할 수 없어요.
failure-foreign_origin = 다른 사이트에서 보낸 요청은 받지 않아요.
failure-too_slow = 연결이 느려 내용이 다 오지 않았어요. 다시 보내 주세요.
failure-too_large = 너무 커요. 파일은 10MB, 그 밖의 요청은 64KB까지 보낼 수 있어요.
failure-method_not_allowed = 이 주소는 그런 방식으로 열 수 없어요.
failure-too_many_requests = { $seconds }초 뒤에 다시 시도해 주세요.
failure-wait_minutes = 너무 여러 번 시도했어요. { $minutes }분 뒤에 다시 시도해 주세요.
failure-wait_hours = 하루 한도를 넘었어요. 약 { $hours }시간 뒤에 다시 시도해 주세요.
failure-busy = 지금 요청이 많아요. 잠시 뒤 다시 시도해 주세요.
failure-internal = 저희 쪽에 문제가 생겼어요. 잠시 뒤 다시 시도해 주세요.
failure-already_booked = 이미 이 수업에 예약이 있어요.
failure-already_decided = 이미 처리되었어요.
failure-already_shown = 이미 처리해서 한 번 보여 드린 내용이에요. 다시 필요하면 새로 요청해 주세요.
failure-already_waiting = 이미 대기 중이에요.
failure-booking_closed = 지금은 예약을 받지 않는 수업이에요.
failure-booking_ended = 이미 끝난 예약이에요.
failure-capacity_below_taken = 확정·승인 대기·수락 대기 인원보다 적게 줄일 수 없어요.
failure-class_full = 정원이 찼어요.
failure-class_not_full = 자리가 남아 있어 대기 없이 바로 예약할 수 있어요.
failure-class_started = 이미 시작한 수업이에요.
failure-idempotency_key_reused = 이미 한 번 보낸 요청인데 내용이 달라요. 확인한 뒤 다시 보내 주세요.
failure-move_has_conflicts = 새 시간이 맞지 않는 회원이 있어요. 확인한 뒤 다시 저장해 주세요.
failure-no_longer_free = 그사이 무료 취소 마감이 지났어요. 아직 취소되지 않았으니 다시 확인해 주세요.
failure-no_usable_pass = 이 수업에 쓸 수 있는 회원권이 없어요.
failure-not_waiting = 대기 중인 수업이 아니에요.
failure-offer_ended = 이미 끝난 빈자리 안내예요.
failure-overlapping_booking = 같은 시간에 다른 예약이 있어요.
failure-pass_used_up = 남은 횟수가 없는 회원권이에요.
failure-phone_taken = 이미 등록된 번호예요.
failure-rejected_from_class = 예약이 반려된 수업이에요. 스튜디오에 문의해 주세요.
failure-slug_taken = 이미 쓰고 있는 주소예요.
failure-waitlist_closed = 정원이 찼고, 대기는 받지 않는 수업이에요.
failure-wrong_code = 인증번호가 맞지 않거나 만료되었어요. 5번 틀리면 새로 받아야 해요.

## What is wrong with a field

problem-required = 꼭 입력해 주세요.
problem-malformed = 형식이 올바르지 않아요.
problem-too_long = { $max }자까지 쓸 수 있어요.
problem-out_of_range = { $min } 이상 { $max } 이하여야 해요.
problem-year_out_of_range = { $min }년에서 { $max }년 사이여야 해요.
problem-control_characters = 줄바꿈이나 보이지 않는 제어 문자는 쓸 수 없어요.
problem-not_a_phone = 휴대폰 번호가 맞는지 확인해 주세요.
problem-not_a_code = 숫자 6자리를 입력해 주세요.
problem-not_a_slug = 영문, 숫자와 가운데 하이픈 하나씩으로 63자까지 쓸 수 있어요.
problem-no_such_time = 서머타임으로 그날에는 없는 시각이에요.
problem-before_start = 시작보다 뒤여야 해요.
problem-in_the_past = 이미 지난 시각이에요.
problem-longer_than_a_day = 수업은 24시간을 넘을 수 없어요.
problem-unlimited_with_total = 무제한 회원권에는 횟수가 없어요.
problem-unknown = 알 수 없는 값이에요.

## Fields, as pages label them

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

## Refusals at the owner's desk

failure-already_marked = 이미 그렇게 출결 처리된 예약이에요.
failure-changed_since = 그사이 내용이 바뀌었어요. 지금 상태를 확인하고 다시 해 주세요.
failure-class_cancelled = 휴강된 수업이에요.
failure-class_not_started = 출결은 수업이 시작된 뒤에 처리할 수 있어요.
failure-has_upcoming_places = 예정된 예약이나 대기가 있어요. 먼저 취소해 주세요.
failure-holiday_exists = 이미 휴일로 등록된 날이에요.
failure-is_an_owner = 원장 계정에는 할 수 없어요. 원장의 번호는 본인만 바꿀 수 있어요.
failure-last_owner = 원장이 한 명은 있어야 해요.
failure-member_inactive = 비활성 회원이에요. 먼저 다시 활성화해 주세요.
failure-name_taken = 이미 있는 이름이에요.
failure-no_phone = 등록된 번호가 없어요.
failure-not_confirmed = 확정된 예약이 아니에요.
failure-nothing_to_decide = 차감 여부를 정할 예약이 아니에요.
failure-not_weekly = 주간 시간표로 만든 수업이 아니에요.
failure-seat_already_charged = 같은 수업에 이미 차감된 예약이 있어요. 한 자리는 두 번 차감하지 않아요.
problem-in_the_future = 지금보다, 그리고 지금의 신청 시각보다 앞이어야 해요.
problem-unchanged = 지금과 같은 값이에요.
field-memo = 비공개 메모
field-remove_phone = 번호 지우기
field-kind = 쓸 수 있는 수업
field-days = 요일 또는 일수
field-time = 시작 시각
field-from = 시작
field-requested_at = 신청한 시각
field-after = { right-count }
field-and_later = 이후 매주 수업에도 적용
field-skips_holidays = 휴일은 쉼
field-mon = 월
field-tue = 화
field-wed = 수
field-thu = 목
field-fri = 금
field-sat = 토
field-sun = 일
field-q = 검색어
failure-template_full = 주간 수업은 500개까지 만들 수 있어요.
failure-terms_unknown = 가져온 명단에 총 횟수나 시작일이 없던 회원권이에요. 새로 등록해 주세요.

## The console and texts

failure-studio_suspended = 스튜디오의 온라인 예약이 잠시 중지되었어요. 예약과 대기 순번은 그대로예요.
failure-already_suspended = 이미 중지된 스튜디오예요.
failure-not_suspended = 중지된 스튜디오가 아니에요.
failure-nothing_to_resend = 실패한 문자만 다시 보낼 수 있어요.
failure-too_many_plans = 판매 중인 요금제는 100개까지 둘 수 있어요.
failure-wrong_credentials = 이름, 비밀번호 또는 인증 코드가 맞지 않아요. 5번 틀리면 15분 동안 로그인할 수 없어요.
problem-reserved_slug = 서비스가 쓰는 주소라서 쓸 수 없어요.
problem-not_the_same = 스튜디오 주소와 달라요.
problem-wrong_length = { $min }자 이상 { $max }자 이하로 입력해 주세요.
failure-already_standing = 이미 이 수업에 고정 예약이 있어요.
failure-daily_limit = 이 회원권으로 그날 예약할 수 있는 횟수를 다 썼어요.
failure-weekly_limit = 이 회원권으로 그 주에 예약할 수 있는 횟수를 다 썼어요.
failure-has_bookings_inside = 이 기간에 예약이 있어요. 취소될 예약을 확인한 뒤 다시 눌러 주세요.
failure-has_unsettled = 차감 여부를 정하지 않은 예약이 있어요. ‘처리할 일’에서 먼저 정해 주세요.
failure-not_offered = 이 스튜디오에서는 쓰지 않는 기능이에요.
failure-not_open_yet = 아직 예약이 열리지 않았어요.
failure-pass_closed = 환불되었거나 다른 기록으로 옮겨진 회원권이에요.
failure-queue_full = 대기 인원이 다 찼어요.
failure-standing_full = 고정 예약으로 쓸 수 있는 자리가 다 찼어요.
failure-too_many_waits = 한 번에 대기할 수 있는 수업 수를 넘었어요. 다른 대기를 취소한 뒤 신청해 주세요.
problem-overlapping_holds = 이미 정지한 기간과 겹쳐요.
problem-outside_pass = 회원권 기간 안의 날짜여야 해요.
problem-one_or_the_other = ‘며칠 전’과 ‘매주’ 중 하나만 정해 주세요.
failure-has_bookings_beyond = 정지를 풀면 만료일이 당겨지는데, 그 뒤에 잡힌 예약이 있어요. 그 예약은 무료로 취소돼요.
place-in-list = 목록에서 이어 볼 위치
