## The console

console = 빈자리 운영 콘솔
console-studios = 스튜디오
console-billing = 청구
console-health = 상태
console-holidays = 공휴일
console-log = 기록
console-sign-in-help = 서비스 운영자만 쓰는 곳이에요.
field-password = 비밀번호
authenticator-code = 인증 앱의 6자리 코드

## Studios

search-studios = 이름이나 주소로 찾기
no-studios = 아직 스튜디오가 없어요. 첫 스튜디오를 만들어 보세요.
no-such-studio = 찾는 스튜디오가 없어요. 이름이나 주소의 일부만 입력해 보세요.
new-studio = 새 스튜디오
create-studio = 스튜디오 만들기
field-slug = 주소
field-owner_name = 원장 이름
field-owner_phone = 원장 휴대폰 번호
field-plan_id = 요금제
slug-hint = moon이라고 쓰면 주소는 { $example } 이에요. 나중에 바꿀 수 없어요.
done-studio_created = 스튜디오를 만들었어요. 원장님께 아래 주소를 보내 주세요.
studio-is-suspended = 중지
studio-is-closing = 삭제 예정
will-be-deleted = { $deadline }에 삭제돼요. 그때까지 원장이 데이터를 내보낼 수 있고, 다시 열면 삭제가 취소돼요.
manage-studio = 관리
keep-plan = 지금 요금제 그대로
issue-owner-code = 인증번호 발급
owner-code-help = 5분 동안 한 번 쓸 수 있어요. 본인인지 확인한 뒤 알려 주세요. 로그인 화면에서 ‘인증번호를 이미 받았어요’를 누르면 돼요.
suspend-studio = 이용 중지
suspend-help = 예약과 문자가 멈춰요. 데이터와 대기 순번은 그대로이고, 원장은 내보내기와 청구서만 볼 수 있어요.
resume-studio = 다시 열기
delete-studio = 스튜디오 삭제
delete-help = 지금 중지하고, 30일 뒤에 청구서를 뺀 모든 데이터를 삭제해요.
type-slug = 확인을 위해 { $slug } 입력
delete-in-30-days = 30일 뒤 삭제
done-studio_suspended = 이용을 중지했어요.
done-studio_resumed = 다시 열었어요.
done-deletion_ordered = 삭제를 예약했어요.

## Billing

unpaid-statements = 미납 청구서
all-paid = 미납 청구서가 없어요.
mark-paid = 납부 완료로 표시
mark-unpaid = 미납으로 되돌리기
plans = 요금제
add-plan = 요금제 추가
retire-plan = 판매 종료
retire-plan-help = 이 요금제를 쓰는 스튜디오의 조건은 그대로예요.
field-monthly_fee = 월 요금(원)
field-included_texts = 포함 문자
field-text_price = 초과 1건(원)
field-texts_a_day = 하루 문자 한도
field-texts_a_month = 한 달 문자 한도
field-codes_a_day = 하루 인증번호 한도
done-plan_added = 요금제를 추가했어요.
done-plan_retired = 요금제 판매를 중지했어요. 쓰고 있는 스튜디오는 그대로예요.

## Health

no-worker = 살아 있는 워커가 없어 문자가 나가지 않아요. binjari-worker를 시작해 주세요.
studio-stalled = { $slug }: 문자 { $count }건이 { $since }부터 밀려 있어요.
lane = 종류
lane-depth = 대기
lane-lag = 지연
lane-deadlines = 기한 처리
lane-codes = 인증번호
lane-offers = 빈자리 안내
lane-notices = 그 밖의 문자
lane-chores = 정리 작업
seconds = { $count }초
failing-jobs = 실패한 작업
no-failing-jobs = 실패한 작업이 없어요.
job-set-aside = 자동 재시도 안 함
job-tries = { $count }번 실패
retry-job = 재시도
done-job_retried = 곧 다시 실행돼요.
workers = 워커
worker-seen = 마지막 신호 { $when }
worker-alive = 정상
worker-silent = 응답 없음
providers = 문자 회사
provider-answers = 정상
provider-balance = 잔액 { $sum }원
deliveries = 문자 도착률
deliveries-sent = 발송
deliveries-failed = 실패
delivery-rate = 도착률
job-queue = 작업 대기열

## Holidays and the audit log

public-holidays-help = 모든 스튜디오에 적용돼요. 공휴일에 쉬는 정규 수업 중 예약이 없는 수업만 시간표에서 빠져요.
field-english_name = 영문 이름(선택)
remove-public-holiday = 모든 스튜디오에서 삭제
console-log-help = 운영자가 한 모든 일이에요. 고치거나 지울 수 없어요.
by-command = 서버 명령
action-admin_added = 운영자 추가
action-admin_reset = 운영자 인증 정보 재발급
action-admin_removed = 운영자 삭제
action-signed_in = 로그인
action-studio_created = 스튜디오 생성
action-studio_renamed = 스튜디오 이름 변경
action-studio_suspended = 이용 중지
action-studio_resumed = 이용 재개
action-deletion_ordered = 삭제 예약
action-plan_added = 요금제 추가
action-plan_retired = 요금제 판매 종료
action-plan_changed = 요금제 변경
action-marked_paid = 납부 완료 표시
action-marked_unpaid = 미납으로 되돌림
action-code_issued = 원장 인증번호 발급
action-holiday_added = 공휴일 추가
action-holiday_removed = 공휴일 삭제
action-job_retried = 작업 재시도
done-public_holiday_added = 모든 스튜디오에 공휴일을 추가했어요.
done-public_holiday_removed = 모든 스튜디오에서 공휴일을 뺐어요.
