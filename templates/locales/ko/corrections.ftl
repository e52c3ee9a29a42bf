## Corrections

corrections = 오류 수정 이력
corrections-about = 누가 무엇을 왜 고쳤는지
no-corrections = 아직 없어요. 예약, 회원권, 대기 순번은 각 화면에서 고칠 수 있어요.
correct = 오류 수정
correct-help = 원래 기록은 그대로 두고, 수정 이력을 새로 남겨요.
correction-duplicate_booking = 중복·잘못된 예약
correction-wrong_pass = 다른 회원권에서 차감
correction-wrong_count = 잔여 횟수 조정
correction-wrong_attendance = 출결 정정
correction-missed_place = 대기 순서 누락
correction-typo = 입력 실수
correction-twice = 중복 예약
correction-asked-in-person = 전화·현장 신청 누락
duplicate-help = 마감과 상관없이 예약을 취소하고 횟수를 복구해요. 자리는 대기 순번에게 가요.
correct-count = 잔여 횟수 조정
right-count = 맞는 잔여 횟수
correct-place = 순서 바로잡기
correct-place-help = 실제로 신청한 시각의 순번으로 넣어요. 이미 나간 빈자리 안내는 그대로이고, 뒤 순번 회원은 순서가 조정된 것을 볼 수 있어요.
asked-on = 신청한 날
place-corrected = 조정됨
no-place = 대기 없음
done-corrected = 수정하고 이력을 남겼어요.

## Merging two records

merge = 중복 회원 합치기
merge-help = 고른 기록의 회원권, 남은 예약, 고정 예약을 { $name } 님에게 옮겨요. 저장하기 전에 결과를 먼저 보여 드려요.
merge-use-duplicate-phone = { $phone } 대신 고른 기록의 번호 쓰기
merge-summary = { $duplicate } 님의 기록을 { $name } 님에게 합쳐요.
merge-kept-phone = 로그인과 문자에는 { $phone } 번호를 써요.
merge-discarded-phone = { $phone } 번호는 지워지고, 그 번호로는 로그인할 수 없어요.
merge-moved-passes = 옮기는 회원권
merge-moved-bookings = 옮기는 예약
merge-cancelled-bookings = 차감 없이 취소하는 예약
merge-cause-conflict = 같은 시간에 이미 예약이 있어요.
merge-cause-acceptance_replaced = 확정된 자리가 있어서 승인 요청을 거둬요.
merge-cause-charged_twice = 두 기록에서 모두 차감되어 한 번은 돌려드려요.
merge-confirm = 합치기 (되돌릴 수 없어요)
was-merged = 다른 회원 기록에 합쳐졌어요
field-duplicate_id = 합칠 회원
field-use_duplicate_phone = 번호
done-merged = { $duplicate } 님의 기록을 { $name } 님에게 합쳤어요.
