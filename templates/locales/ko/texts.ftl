## SMS bodies. Every message in this file keeps to characters that a Korean SMS can carry.

text-sign_in_code = [빈자리] 인증번호 { $code } (5분 안에 입력해 주세요)
text-trial = 시험 문자예요. 회원은 아래 주소에서 예약해요.
text-staff_invited = 직원으로 초대했어요. 아래 주소에서 이 번호로 로그인해 주세요.

## Classes

text-class_moved-from = 변경 전: { $when }
text-offer = 대기하신 수업에 빈자리가 났어요.
text-offer-deadline = { $deadline }까지 수락해 주세요. 원장 승인 후 확정돼요.
text-offer_unreachable = { $member } 님에게 빈자리 문자가 닿지 않아요.
text-offer_unreachable-deadline = { $deadline }까지 직접 연락해 주세요.
text-approval_request = { $member } 님이 빈자리를 수락했어요. 승인해 주세요.
text-approval_reminder = { $member } 님이 아직 승인을 기다리고 있어요.
text-approved = 예약이 확정되었어요.
text-rejected = 예약이 승인되지 않았어요. 차감은 없어요.
text-hold_lapsed = 기한 안에 승인되지 않아 예약이 확정되지 않았어요. 차감은 없어요.
text-class_moved = 수업 시간이 바뀌었어요. 새 시간은 아래와 같아요.
text-class_moved-terms = 예약하셨다면 시작 전까지 무료로 취소할 수 있어요.
text-cancelled_by_owner = 스튜디오에서 예약을 취소해 드렸어요.
text-cancelled-late = 무료 취소 마감이 지난 뒤의 취소예요.
text-not-charged = 차감은 없어요.
text-class_cancelled = 수업이 휴강되었어요. 차감된 횟수는 돌려드렸어요.
text-gave-up-cancelled = { $when } { $class } 예약은 무료로 취소되었어요.
text-gave-up-late_cancelled = { $when } { $class } 예약은 마감 후 취소되었어요.
text-closed = 아래 기간에 휴관하여 예약과 대기가 취소되었어요. 차감된 횟수는 돌려드렸어요.
text-instructor_changed = 예약하신 수업의 강사가 바뀌었어요. 시간은 그대로예요.
text-instructor_changed-later = 이후 예약 { $count }건의 강사도 바뀌었어요.
text-reminder = 예약하신 수업을 알려 드려요.

## Appointments

text-lesson_booked = { $member } 님이 개인 레슨을 예약했어요.
text-lesson_cancelled = { $member } 님이 개인 레슨을 취소했어요.
text-lesson_reassigned = 레슨의 강사 또는 룸이 바뀌었어요. 시간은 그대로예요.
text-series_booked = 매주 레슨을 예약해 드렸어요. 첫 레슨은 아래와 같아요.
text-series_cancelled = 아래 레슨부터 매주 레슨 예약을 취소해 드렸어요.
text-series-dates = { $last }까지 모두 { $count }회예요.
text-series-late = 그중 { $count }회는 무료 취소 마감이 지나서, 차감된 횟수가 있다면 그대로예요.
lesson-instructor = 강사: { $name }
lesson-room = 룸: { $name }

## Rentals

text-rental-merged = 지금의 대여에 이어지고, 추가 요금은 { $sum }원이에요.
text-rental_requested = { $member } 님이 대여를 신청했어요.
text-rental_confirmed = 대여가 확정되었어요.
text-rental_ended = 대여가 취소되었어요.
text-rental-dates = { $from } ~ { $to } 반납
text-rental-pending = { $sum }원 결제를 확인한 뒤 확정해 주세요.
text-rental-confirmed = 요금은 { $sum }원이에요.
text-rental-cancelled = 스튜디오에서 취소했어요.
text-rental-lapsed = 기한 안에 확정되지 않았어요.
