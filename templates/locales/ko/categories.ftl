## Lesson categories

categories = 수업 종류
categories-help = 6:1, 듀엣처럼 수업을 나누고, 회원권마다 쓸 수 있는 종류를 정할 수 있어요.
categories-group = 그룹 수업
categories-private = 개인 레슨
categories-retired = 사용 중지
categories-next-step = 먼저 수업과 레슨에 종류를 정하고, 그다음 회원권에서 쓸 수 있는 종류를 골라 주세요.
no-categories = 아직 수업 종류가 없어요
no-categories-help = 종류를 만들지 않으면 그룹 회원권은 모든 그룹 수업에, 개인 회원권은 모든 개인 레슨에 쓸 수 있어요.
add-category = 수업 종류 추가
category-example = 6:1, 듀엣, 체험
category-kind = 구분
category-retire = 사용 중지
category-retire-hint = 사용을 중지해도 이미 정해 둔 수업과 회원권은 그대로예요.
category-restore = 다시 사용
done-category_added = 수업 종류를 추가했어요: { $name }
done-category_saved = 수업 종류를 저장했어요: { $name }
done-category_retired = 사용을 중지했어요: { $name }
done-category_restored = 다시 사용해요: { $name }
no-category = 없음
field-category_id = 수업 종류
hint-category_id = 종류가 정해진 회원권은 그 종류의 수업에만 쓸 수 있어요.
field-category_ids = 이 종류의 수업에만
hint-category_ids = 아무것도 고르지 않으면 종류와 상관없이 쓸 수 있어요.
categories-only = 전용
coverage-any = 모든 수업
coverage-group = 모든 그룹 수업
coverage-private = 모든 개인 레슨
pass-mismatch = 가지고 계신 회원권({ $passes })은 다른 수업용이라 이 수업에는 쓸 수 없어요. 스튜디오에 문의해 주세요.
pass-mismatch-category = 가지고 계신 회원권({ $passes })은 { $category } 수업에 쓸 수 없어요. 스튜디오에 문의해 주세요.
edit-field-category = 수업 종류
conflict-category = 회원권으로 들을 수 없는 종류예요. 예약과 차감은 그대로 둬요
column-category = 수업 종류
column-categories = 수업 종류

## Minimum head count

field-min_head_count = 최소 인원
hint-min_head_count = 예약 인원이 이보다 적으면 자동으로 휴강하고, 횟수를 돌려드린 뒤 문자로 알려요. 정원이 찬 수업은 휴강하지 않아요. 비우면 쓰지 않아요.
field-head_count_hours = 최소 인원 확인 시점 (수업 몇 시간 전)
hint-head_count_hours = 수업마다 한 번만 확인해요. 확인 시점이 지났거나 1시간 안으로 다가온 수업은 그대로 진행해요.
class-min-head-count = 최소 인원
class-min-head-count-hint = 비우면 스튜디오 설정({ $count }명)을 따르고, { $hours }시간 전에 확인해요. 0이면 인원과 상관없이 진행해요.
edit-field-min_head_count = 최소 인원
edit-value-studio-minimum = 스튜디오 설정
head-count-rule = { $when }에 예약 인원이 { $count }명보다 적으면 휴강해요. 휴강하면 횟수를 돌려드리고 문자로 알려 드려요.
class-at-risk = 인원 부족
classes-at-risk = 인원이 부족한 수업
class-at-risk-detail = { $when }까지 { $count }명이 안 되면 자동으로 휴강해요.
class-booked-count = 예약 { $count }명
keep-class = 그대로 진행
done-class_exempted = { $name } 수업은 인원과 상관없이 진행해요. 되돌리려면 수업 수정에서 최소 인원을 비워 주세요.
class-missed-minimum = 최소 인원이 모이지 않아 휴강되었어요.
reason-missed-minimum = 최소 인원 미달
