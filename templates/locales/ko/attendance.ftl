## A class's roster

tally-confirmed = 예약 확정
tally-awaiting_approval = 승인 필요
tally-offered = 응답 기다리는 중
tally-free = 빈자리
search = 찾기
search-members = 이름, 초성, 번호 뒤 4자리
add-to-class = 예약할 회원 이름·번호
nobody-found = 찾는 회원이 없어요. 이름의 일부만 입력해 보세요.
narrow-search = 더 있어요. 조금 더 자세히 입력해 주세요.
already-in = 이미 신청함
book-for = 예약
queue-for = 대기 등록
book-owing-help = 사유를 적으면 예외로 예약해요. 쓸 수 있는 회원권이 없으면 미차감 수업으로 남아요.
has-memo = 메모
is-waiting = 대기
see-member = 회원 보기
accept-for = 대신 수락
decline-for = 대신 거절
unqueue = 대기에서 빼기
all-attended = 모두 출석
rest-attended = 나머지 { $count }명 출석
booking-details = 메모·차감·오류 수정
attendance-note = 출결 메모 (선택)
done-marked = 출결을 기록했어요.
done-member_marked = { $name } 님의 출결을 { $status ->
   *[attended] 출석으로
    [late] 지각 출석으로
    [no_show] 노쇼로
    [on_hold] 보류로
} 기록했어요.
cancel-for = 회원 대신 취소
save-attendance-note = 메모 저장

## Charges

charge = 차감
waive = 차감 안 함
seat-refilled = 다른 회원으로 채워짐
seat-not-refilled = 채워지지 않음
charge-policy = 취소 규정에 따름
charge-repeated = 반복된 취소
charge-settled = 미차감 수업 차감
waive-refilled = 자리가 채워짐
waive-unavoidable = 부득이한 사정
waive-courtesy = 이번만 예외
owed-uses = 미차감 수업
owes-uses = 미차감 수업 { $count }회
owed-needs-pass = 회원권을 등록하면 거기서 차감할 수 있어요.

## States of attendance and charges

attendance-attended = 출석
attendance-late = 지각 출석
attendance-no_show = 노쇼
attendance-on_hold = 보류
ruling-pending = 차감됨 · 스튜디오 확인 전
ruling-charged = 차감 확정
ruling-waived = 차감 안 함 (예외 복구)
charge-none = 차감 없음
charge-deducted = 1회 차감
charge-owed = 미차감 1회
class-cancelled = 휴강
