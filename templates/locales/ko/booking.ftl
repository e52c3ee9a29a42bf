## The timetable

opens-at = { $when } 오픈
timetable = 시간표
no-pass-yet = 회원권이 없어요. 스튜디오에 문의해 주세요.
no-classes = 수업이 없어요.
no-more-classes = 남은 수업이 없어요.
seats = 자리
seats-free = { $count }자리 남음
seats-of = { $free ->
        [0] 정원 { $capacity }명 마감
       *[other] 정원 { $capacity }명 중 { $free }자리 남음
    }
full-with-queue = { $count ->
        [0] 마감 · 대기 가능
       *[other] 마감 · 대기 { $count }명
    }
closed = 신청 마감
my-position = 대기 { $position }번
position-of = 대기 { $position }번 / { $count }명
cancelling = 취소
book = 예약하기 (1회 차감)
book-unlimited = 예약하기

## The member's bookings

my-bookings = 내 예약
upcoming = 다가오는 수업
waiting-for = 대기 중인 수업
no-bookings = 예약한 수업이 없어요.
find-class = 시간표 보기
past = 지난 수업
no-past = 첫 수업을 마치면 여기에 쌓여요.
mine-confirmed = 예약이 확정되었어요.
mine-awaiting_approval = 아직 확정 전이에요. 스튜디오의 승인을 기다리고 있어요.

## Cancellation

cancel-confirmed = 예약 취소
cancel-awaiting_approval = 수락 철회
why-cancel = 취소 사유
note-hint = 자세한 건강 정보는 적지 마세요
withdraw-terms = 승인 전이라 차감 없이 철회할 수 있어요.

## Swaps

swap = 다른 수업으로 바꾸기
swap-free = 새 수업이 예약될 때만 지금 예약이 무료로 취소돼요.
swap-confirm = 이 수업으로 바꾸기
field-class_id = 수업
swap-is-late = 무료 취소 마감이 지나 지금 예약은 마감 후 취소가 되고, 새 수업은 따로 계산돼요.
swap-target-is-late = 무료 취소 마감이 지난 수업
no-swap-option = 이 주에는 바꿀 수 있는 수업이 없어요. 정원이 찼거나, 다른 예약과 겹치거나, 회원권으로 들을 수 없는 수업은 빼고 보여 드려요.

## States of bookings and offers

booking-awaiting_approval = 승인 필요
booking-confirmed = 예약 확정
booking-cancelled = 취소
booking-late_cancelled = 마감 후 취소
booking-rejected = 반려
booking-lapsed = 승인 기한 지남
offer-open = 응답 기다리는 중
offer-needs-answer = 응답 필요
offer-accepted = 수락
offer-declined = 거절
offer-expired = 수락 만료
offer-withdrawn = 안내 종료
reason-late = 지각
reason-health = 건강
reason-personal = 개인 사정
reason-other = 기타
free-until = { $deadline }까지 무료 취소
queue-length = 대기 { $count }명
ended-bookings = 취소·반려된 예약

## Outcomes. $cost is one_use, unlimited, owed_use, at_desk or none.

paid-with = { $cost ->
       *[one_use] { $pass }에서 1회 차감돼요.
        [unlimited] { $pass } 회원권으로 이용해요.
        [owed_use] 미차감 수업으로 남고, 나중에 회원권에서 차감해요.
        [at_desk] 현장에서 결제해요.
        [none] 차감은 없어요.
    }
rebooking-is-free = 마감 후 취소 때의 차감으로 대신하므로, 다시 예약해도 추가 차감 없이 무료예요.
book-again = 다시 예약하기 (추가 차감 없음)
free-for-grace = 확정 후 { $count }분 동안 무료 취소
past-free-deadline = { $cost ->
        [one_use] 무료 취소 마감이 지나, 취소해도 횟수는 돌아오지 않아요.
       *[other] 무료 취소 마감이 지나, 취소하면 마감 후 취소로 기록돼요.
    }
cancelling-free = 지금은 무료 취소예요. ({ $deadline }까지)
cancelling-late = 무료 취소 마감({ $deadline })이 지났어요.
effect-free = { $cost ->
       *[one_use] 차감된 1회는 { $pass } 회원권으로 돌아와요.
        [unlimited] 무제한 회원권이라 횟수 변동은 없어요.
        [owed_use] 미차감 수업 1회는 없어져요.
        [at_desk] 현장 결제 수업이라 회원권 변동은 없어요.
        [none] 차감은 없어요.
    }
effect-late = { $cost ->
       *[one_use] 원장이 복구하지 않으면 차감된 1회는 돌아오지 않아요.
        [unlimited] 마감 후 취소로 기록돼요. 무제한 회원권이라 횟수 변동은 없어요.
        [owed_use] 원장이 면제하지 않으면 미차감 수업 1회는 그대로 남아요.
        [at_desk] 마감 후 취소로 기록돼요. 현장 결제 수업이라 회원권 변동은 없어요.
        [none] 마감 후 취소로 기록되고, 차감은 없어요.
    }
cancel-late-button = { $cost ->
        [one_use] 차감을 확인했고, 취소할게요
       *[other] 마감 후 취소할게요
    }
replaced-free = { $when } { $class } 예약은 무료로 취소돼요.
replaced-late = { $when } { $class } 예약은 마감 후 취소로 처리돼요.
cancelled-on = { $when }에 취소
approve-from-pass = 예외 승인 ({ $pass } 차감)
approve-as-owed = 예외 승인 (나중에 차감)

## Success messages

done-class_booked = { $class } 예약이 확정되었어요.
done-cancelled_free = { $class } 예약을 무료로 취소했어요. { effect-free }
done-cancelled_late = { $class } 예약을 마감 후 취소했어요. { effect-late }
done-withdrawn = { $class } 수락을 철회했어요. 차감은 없어요.
done-booking_swapped = { $old_class } 대신 { $class } 수업으로 예약을 바꿨어요.
done-member_approved = { $name } 님의 { $class } 예약을 승인했어요.
done-member_rejected = { $name } 님의 { $class } 예약을 반려했어요.
done-member_charged = { $name } 님의 { $class } 수업을 차감으로 처리했어요.
done-member_waived = { $name } 님의 { $class } 수업은 차감하지 않기로 했어요.
done-member_booked = { $name } 님을 { $class } 수업에 예약했어요.
done-member_cancelled = { $name } 님의 { $class } 예약을 취소했어요.
done-member_queued = { $name } 님을 { $class } 대기 맨 뒤에 넣었어요.
done-member_unqueued = { $name } 님을 { $class } 대기에서 뺐어요.
done-member_accepted = { $name } 님의 { $class } 빈자리를 대신 수락했어요.
done-member_corrected = { $name } 님의 { $class } 기록을 수정하고 이력을 남겼어요.
