## Passes and the ledger

pass-on_hold = 정지 중
pass-closed = 종료
ledger-hold = 일시 정지
ledger-hold_end = 정지 해제
ledger-extension = 기간 연장
ledger-refund = 환불
ledger-merge = 회원 기록 합침
ledger-make_up = 환불한 회원권의 보강 횟수
ledger-suspension = 서비스 중지 중의 수업이라 복구
ledger-bonus = 서비스 횟수
ledger-reversal = 변경 되돌림
ledger-terms_correction = 구입 조건 정정
ledger-void = 등록 취소
pass-voided = 등록 취소
pass = 회원권
unlimited = 무제한
uses-left = { $count }회 남음
uses-total = 총 { $count }회
valid-until = { $day }까지
pass-not_started = 시작 전
pass-used_up = 소진
pass-expired = 기간 만료
ledger = 회원권 이력
ledger-issue = 회원권 등록
ledger-booking = 예약 차감
ledger-approval = 대기 승인 차감
ledger-free_cancellation = 무료 취소 복구
ledger-rebooking = 같은 수업 재예약 복구
ledger-class_move = 수업 시간 변경 복구
actor-member = 회원
actor-owner = 원장
actor-system = 자동
ledger-import = 명단에서 가져온 잔여 횟수
ledger-class_cancellation = 휴강 복구
ledger-waiver = 예외 복구
ledger-charge = 원장 확인 후 차감
ledger-correction = 오류 조정
undoes-deduction = 이 수업의 차감을 되돌린 기록이에요.
kind-any = 모두
kind-group = 그룹
kind-private = 개인
actor-operator = 서비스 운영자

## The member's passes

my-passes = 회원권
passes-help = 회원권을 누르면 차감과 복구 이력을 모두 볼 수 있어요.

## Limits

field-per_day = 하루 최대 (선택)
field-per_week = 주 최대 (선택)
limit-per_day = 하루 { $count }회까지
limit-per_week = 주 { $count }회까지
breaks-daily_limit = 승인하면 회원권의 하루 한도를 넘어요.
breaks-weekly_limit = 승인하면 회원권의 주간 한도를 넘어요.

## The catalog

done-pass_type_added = 회원권 종류를 추가했어요.
no-pass-types = 자주 파는 회원권을 아래에 추가해 보세요.
add-pass-type = 회원권 종류 추가
retire-type = 판매 중단
valid-for-days = 사용 기간 (일)
days-valid = { $count }일
won = { $amount }원
done-type_retired = ‘{ $item }’ 판매를 중단했어요. 이미 등록한 회원권은 그대로예요.

## Selling a pass

type-in-pass = 직접 입력
renew = 재등록
renew-this = { $pass } 재등록
renew-help = 같은 조건으로, 지금 회원권이 끝난 다음 날부터 시작해요. 다 썼거나 만료되었다면 오늘부터예요.
issue-first-pass = 회원권을 등록하면 예약할 수 있어요.
issue-pass = 회원권 등록
pass-name = 회원권 이름
pass-name-example = 예: 그룹 20회
done-pass_issued = { $name } 님에게 { $pass } 회원권을 등록했어요.
done-pass_renewed = { $name } 님의 { $pass } 회원권을 재등록했어요.
