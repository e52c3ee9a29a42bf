## Until a studio goes live, only its owners are texted. Meanwhile `KEY-not_live` is shown in place of `KEY`.

sign-in-help-not_live = 아직 운영 준비 중이라 인증번호 문자는 원장에게만 가요. 회원은 스튜디오에 인증번호를 요청해 주세요.
code-help-not_live = 아직 운영 준비 중이라 { $phone } 번호가 원장 번호일 때만 문자가 가요. 회원은 스튜디오에 인증번호를 요청해 주세요.
reject-help-not_live = 자리는 다음 순번에게 넘어가요. 운영 시작 전에는 문자가 가지 않아요.
cancel-class-told-not_live = 운영 시작 전에는 문자가 가지 않아요. 예약 { $booked }명과 대기 { $waiting }명에게 직접 알려 주세요.
done-class_cancelled-not_live = { $class } 수업을 휴강했어요. 운영 시작 전이라 문자는 보내지 않았어요.
closures-help-not_live = 차감된 횟수는 돌려줘요. 운영 시작 전에는 문자가 가지 않아요.
closure-reason-hint-not_live = 회원의 취소된 예약 옆에 그대로 보여요.
done-closed-not_live = 휴관했어요. 운영 시작 전이라 문자는 보내지 않았어요.
move-warning-not_live = 시간을 바꾸면 예약한 회원은 새 시작 시각까지 무료로 취소할 수 있어요. 운영 시작 전에는 문자가 가지 않아요.
move-lesson-texted-not_live = 운영 시작 전에는 문자가 가지 않아요.
edit-cancelled-on-closed-not_live = 새 날짜가 휴관일이라 이 수업은 휴강되고, 횟수는 돌려줘요. 운영 시작 전에는 문자가 가지 않아요.
wait-terms-not_live = 지금 신청하면 대기 { $position }번이에요. 횟수는 차감되지 않고, 빈자리가 나면 순서대로 내 예약에 표시돼요.
wait-promise-not_live = 차례가 되면 내 예약에 표시돼요.
done-joined-not_live = { $class } 대기를 신청했어요. 차례가 되면 이 화면에 표시돼요.
held-help-not_live = 자리는 잡아 두었어요. 결과는 내 예약에 표시되고, 그 전에는 차감 없이 철회할 수 있어요.
accept-for-me-on-not_live = 자동 수락이 켜져 있어요. 수락되면 내 예약에 표시돼요.
done-rental_requested-not_live = { $item } 대여를 신청했어요. 확정되면 이 화면에 표시돼요.
change-cancels-not_live = 아래 예약 { $count }건이 무료로 취소돼요. 운영 시작 전에는 문자가 가지 않으니 직접 알려 주세요.
