## Cautions

cautions = 주의 사항
add-caution = 주의 사항 추가
caution-example = 예: 허리 디스크, 과신전 동작 피하기
caution-ends-on = 표시 종료일 (선택)
caution-until = { $day }까지
caution-ended = 종료
remove-caution = 이 주의 사항 삭제
care-removal-help = 내용이 지워지고 되살릴 수 없어요.
field-text = 내용
done-caution_saved = { $name } 님의 주의 사항을 저장했어요.
done-caution_removed = { $name } 님의 주의 사항을 삭제했어요.

## Consent to health data

health-consent = 건강 정보 수집·이용 동의
read-health-consent = 내용 보고 동의하기
health-consent-what = 항목: 스튜디오에 알려 주신 부상, 질환, 임신 등 건강 정보(민감정보)
health-consent-why = 목적: 안전한 수업 진행. 원장, 데스크 직원과 담당 강사만 봐요.
health-consent-how-long = 보관 기간: 동의를 철회하거나 회원 정보를 삭제할 때까지
health-consent-refusal = 동의하지 않아도 예약할 수 있어요. 다만 강사에게 주의 사항을 전할 수 없어요.
grant-consent = 동의해요
withdraw-consent = 동의 철회
withdraw-consent-help = 기록된 주의 사항이 바로 모두 지워지고, 강사도 더는 볼 수 없어요.
consent-none = 건강 정보 수집에 아직 동의하지 않았어요.
consent-online = { $day }에 건강 정보 수집에 직접 동의했어요.
consent-on-paper = { $day }에 건강 정보 동의서에 서명했어요. (기록: { $name })
consent-withdrawn-on = { $day }에 건강 정보 동의를 철회했어요.
consent-needed = 주의 사항은 동의가 있어야 적을 수 있어요. 회원이 ‘내 정보’에서 동의하거나 동의서에 서명하면 돼요.
record-consent = 서면 동의 기록
record-consent-of = { $name } 님의 동의 기록
record-consent-help = 서명받은 동의서는 보관해 주세요. 기록한 사람의 이름이 함께 남아요.
correct-signed-on = 서명일 수정
record-withdrawal = 철회로 기록
record-withdrawal-help = { $name } 님의 주의 사항이 모두 지워지고 되살릴 수 없어요.
field-signed_on = 서명한 날
field-is_granted = 동의 여부
done-own_consent_granted = 동의했어요. 강사가 알아야 할 내용은 스튜디오에 말씀해 주세요.
done-own_consent_withdrawn = 동의를 철회하고 주의 사항을 모두 지웠어요.
done-consent_recorded = { $name } 님의 동의를 기록했어요. 이제 주의 사항을 적을 수 있어요.
done-consent_withdrawal_recorded = { $name } 님의 동의 철회를 기록하고 주의 사항을 지웠어요.
privacy-care = 수업 노트와 건강 정보
privacy-care-text = 강사가 수업 노트를 남길 수 있어요. 건강에 관한 주의 사항은 따로 동의한 경우에만 보관하고, ‘내 정보’에서 동의를 철회하면 바로 지워요.

## Lesson notes

lesson-notes = 수업 노트
add-lesson-note = 노트 쓰기
lesson-note-label = 수업 노트
lesson-note-example = 오늘 한 것과 다음에 할 것. 건강 정보는 주의 사항으로 남겨요.
save-lesson-note = 노트 저장
correct-lesson-note = 노트 고치기
remove-lesson-note = 이 노트 삭제
lesson-note-edited = 수정됨
earlier-notes = 지난 노트
done-lesson_note_added = { $name } 님의 노트를 저장했어요.
done-lesson_note_corrected = { $name } 님의 노트를 고쳤어요.
done-lesson_note_removed = { $name } 님의 노트를 삭제했어요.

## Exports

export-consents = 동의 기록
export-lesson_notes = 수업 노트
column-consent_purpose = 동의 항목
column-consent = 동의 여부
column-signed_on = 서명한 날
column-lesson_note = 노트
column-author = 작성자
consent_purpose-health = 건강 정보
consent-granted = 동의
consent-withdrawn = 철회

## The timeline

event-health_consent_granted = 건강 정보 동의
event-health_consent_withdrawn = 건강 정보 동의 철회
event-caution_added = 주의 사항 추가
event-caution_edited = 주의 사항 수정
event-caution_removed = 주의 사항 삭제
event-lesson_note_added = 수업 노트 작성
event-lesson_note_edited = 수업 노트 수정
event-lesson_note_removed = 수업 노트 삭제
