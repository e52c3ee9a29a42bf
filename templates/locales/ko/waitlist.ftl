## Joining and leaving

join-queue = 대기 신청
wait-terms = 지금 신청하면 대기 { $position }번이에요. 횟수는 차감되지 않고, 빈자리가 나면 순서대로 문자를 보내 드려요.
wait-promise = 차례가 되면 문자를 보내 드려요.
leave-queue = 대기 취소
leave-queue-warning = 다시 신청하면 맨 뒤 순번이 돼요.
leave-queue-confirm = 네, 대기를 취소할게요
done-joined = { $class } 대기를 신청했어요. 차례가 되면 문자를 보내 드려요.
done-left = { $class } 대기를 취소했어요.

## An offer

once-approved = 승인되면
offer-needs-replacement = 남은 횟수가 다른 예약에 잡혀 있어요. 그 예약 대신 들으면 회원권으로 들을 수 있고, 모두 그대로 두면 원장이 결정해요.
offer-is-blocked = 다른 예약과 시간이 겹쳐요. 그 예약을 먼저 취소하거나 철회해 주세요.
accept-in-place = 이 예약 대신 수락
decline-warning = 자리는 다음 순번에게 넘어가고, 대기도 끝나요.
decline-confirm = 네, 거절할게요
decline-for-warning = 자리는 다음 순번에게 넘어가고, { $name } 님의 대기도 끝나요.
unqueue-warning = { $name } 님이 다시 신청하면 맨 뒤 순번이 돼요.
missed-offers = 기한이 지난 빈자리 안내
offer = 빈자리 안내
offer-title = 빈자리가 났어요
see-offer = 확인하기
see-class = 수업 보기
answer-by = { $deadline }까지 답해 주세요
offer-needs-approval = 수락한 뒤 스튜디오에서 승인하면 예약이 확정돼요. 그 전에는 차감되지 않아요.
offer-without-pass = 이 수업에 쓸 수 있는 회원권이 없어요. 수락은 할 수 있고, 원장이 결정해요.
offer-clash = { $when } { $class } 예약과 겹쳐요. 승인되면 그 예약은 취소돼요.
accept = 수락
decline = 거절
in-place-of = 다른 예약 대신 듣고 싶어요
in-place-of-help = 승인될 때 고른 예약이 취소돼요.
held-help = 자리는 잡아 두었어요. 결과는 문자로 알려 드리고, 그 전에는 차감 없이 철회할 수 있어요.
offer-ended-accepted = { $when }에 수락했어요.
offer-ended-declined = { $when }에 거절했어요.
offer-ended-expired = { $when }에 수락 기한이 지났어요.
offer-ended-withdrawn = { $when }에 안내가 종료되었어요.
offer-not-found = 이 링크는 열 수 없어요
offer-not-found-help = 빈자리 링크는 문자를 받은 번호로 로그인해야 열려요.
sign-in-as-other = 다른 번호로 로그인

## Automatic acceptance

accept-for-me = 자리가 나면 자동으로 수락
accept-for-me-help = 무료 취소 마감 전에 자리가 나고 다른 예약과 겹치지 않으면 대신 수락해 드려요. 순번은 그대로예요.
accept-for-me-on = 자동 수락이 켜져 있어요. 원장이 승인하면 문자로 알려 드려요.
answer-myself = 직접 답할게요

## Approval

decisions = 처리할 일
no-decisions = 처리할 일이 없어요.
no-decisions-help = 승인할 예약과 마감 후 취소가 여기에 모여요.
see-today = 오늘 수업 보기
has-no-pass = 회원권 없음
record = 이력
record-counts = 노쇼 { $no_shows } · 마감 후 취소 { $late } · 예외 { $exceptions }
answered = 수락
gives-up = 대신 취소
lapsed-help = 승인 기한은 지났지만 자리가 비어 있어 지금도 승인할 수 있어요.
clash-stops-approval = 같은 시간에 다른 예약이 있어 승인할 수 없어요. 회원이 그 예약을 먼저 취소해야 해요.
approve = 승인 (1회 차감)
approve-unlimited = 승인
take-from = { $pass }에서 1회 차감
exception-renewing = 재등록 예정
exception-courtesy = 이번만 특별 승인
reject = 반려
reject-help = 사유는 회원에게 문자로 가고, 자리는 다음 순번에게 넘어가요.
rejection-pass = 회원권 확인 필요
rejection-level = 수업 수준이 맞지 않음
rejection-asked = 회원 요청
pick-reason = 사유를 누르면 바로 처리돼요.
typed-reason = 다른 사유
send-reason = 확인

## Waitlist history

waits = 대기 기록
no-waits = 아직 대기한 적이 없어요.
wait-waiting = 대기 중
wait-accepted = 수락함
wait-declined = 거절함
wait-expired = 응답 기한 지남
wait-left = 대기 취소
wait-booked = 예약됨
wait-closed = 자리 없이 마감
step-joined = 대기를 신청했어요
step-corrected_ahead = 먼저 신청했지만 빠졌던 분을 원장이 앞에 넣었어요
step-ahead_left-accepted = 앞 순번이 자리를 수락했어요
step-ahead_left-declined = 앞 순번이 자리를 거절했어요
step-ahead_left-expired = 앞 순번의 응답 기한이 지났어요
step-ahead_left-left = 앞 순번이 대기를 취소했어요
step-ahead_left-booked = 앞 순번이 예약했어요
step-offered = 빈자리를 안내받았어요
offer-lasted = 응답 기한 { $deadline }
receipt-help = 순번은 신청한 순서로만 정해져요.
queue-was-corrected = 원장이 누락된 대기 신청을 앞 순번에 바로잡아 넣었어요.
done-auto_accept_enabled = 자리가 나면 자동으로 수락할게요.
done-auto_accept_disabled = 자동 수락을 껐어요. 자리가 나면 먼저 여쭤볼게요.
