## The owner's day

classes = 수업
texts-stalled = 문자 { $count }건이 { $since }부터 나가지 못하고 있어요. 계속 다시 보내는 중이며, 대기 순번은 그대로예요.
decisions-waiting = 처리할 일 { $count }건
nobody-booked = 예약한 회원이 없어요
see-tomorrow = 내일 수업 보기
go-to-day = 날짜로 이동

## A class

seats-awaiting_approval = 승인 필요
seats-offered = 응답 기다리는 중
booking-closed = 예약 받지 않음
waitlist-closed = 대기 받지 않음
roster = 예약 명단
roster-empty = 아직 예약이 없어요. 위에서 회원을 찾아 대신 예약할 수 있어요.
first-visit = 첫 수업
queue = 대기 순번
queue-empty = 정원이 차면 회원이 대기를 신청할 수 있어요.
joined-at = { $when } 신청
delivery-unsent = 문자 발송 전 · 발송되면 기한이 시작돼요
delivery-sent = { $deadline }까지
delivery-unreachable = 문자가 닿지 않아요. { $deadline }까지 직접 연락해 주세요
past-offers = 지난 빈자리 안내
add-class = 수업 추가
edit-class = 수업 수정
class-name = 수업 이름
capacity-hint = { $min }명부터 { $max }명까지
move-warning = 시간을 바꾸면 예약·대기 회원 모두에게 문자가 가고, 새 시작 시각까지 무료로 취소할 수 있게 돼요.
conflict-clash = 같은 시간에 다른 예약이 있어요
conflict-holiday = 쉬기로 한 휴일이에요
conflict-pass = 회원권 기간을 벗어나요
save = 저장
done-class_added = 수업을 추가했어요.

## Cancelling a class

cancel-class = 휴강하기
cancel-class-told = 예약 { $booked }명과 대기 { $waiting }명에게 사유를 문자로 알려요.
cancel-class-restores = 마감 후 취소를 포함해 차감을 모두 복구하고, 그 회원권은 수업일로부터 적어도 { $days }일 뒤까지 쓸 수 있게 해요.
cancel-class-final = 사유를 고르면 바로 휴강되고, 되돌릴 수 없어요.
cancelled-instructor = 강사 사정
cancelled-few = 인원 미달
cancelled-facility = 시설 점검
done-class_cancelled = { $class } 수업을 휴강했어요. 회원들에게 문자로 알려 드려요.

## Closed dates

closures = 임시 휴관
closures-about = 그 기간의 모든 수업과 예약을 취소해요.
closures-help = 차감된 횟수는 돌려주고, 회원마다 문자를 한 통만 보내요.
closure-affects = 수업 { $lessons }개, 예약 { $bookings }건, 대기 { $waiters }건이 취소돼요. 되돌릴 수 없어요.
closure-reason-hint = 문자에 그대로 들어가요.
close-dates = 휴관하기
planned-closures = 예정된 휴관
reopen = 다시 열기
reopen-help = 다시 열면 비어 있던 주간 수업은 돌아오고, 예약이나 대기가 있던 수업은 휴강 그대로예요.
done-closed = 휴관했어요. 회원에게 문자를 보내요.
done-dates_reopened = 휴관({ $reason })을 취소하고 다시 열었어요.

## Resources

done-resource_renamed = 이름을 바꿨어요: { $name }
resources-help = 수업에 새 이름을 쓰면 여기에 추가돼요. 여기서 바꾸면 지난 수업에도 반영돼요.
