## The assigned instructor

assigned-instructor = 담당 강사
no-assigned-instructor = 담당 없음
column-assigned_instructor = 담당 강사
event-instructor_assigned = 담당 강사 지정
event-instructor_unassigned = 담당 강사 해제
member-instructor = 담당 { $name }

## The table

member-status = 회원 상태
member-status-current = 현재 회원
member-status-ending = 만료 임박
member-status-on_hold = 정지 중
member-status-no_pass = 회원권 없음
member-status-expired = 만료
member-status-inactive = 비활성
member-status-all = 전체
member-status-count = { $status } { $count }명
member-search-count = ‘{ $q }’ 검색 결과 { $count }명
member-column-name = 이름
member-column-phone = 휴대폰 번호
member-column-pass = 회원권
member-column-uses_left = 남은 횟수
member-column-ends_on = 만료일
member-column-last_visit = 최근 방문
member-column-instructor = 담당 강사
member-column-uses_owed = 미차감 수업
use-count = { $count }회
member-filters = 필터와 정렬
any-instructor-filter = 모든 강사
any-pass-filter = 모든 회원권
any-absence-filter = 방문 여부 무관
field-absent_days = 안 온 기간
absent-for-days = { $count }일 이상 안 옴
member-sort = 정렬 기준
member-order = 정렬 방향
member-order-asc = 오름차순
member-order-desc = 내림차순
sorted-by-column = { $column } 순
apply-member-filters = 적용
clear-member-filters = 필터 지우기
no-matching-members = 조건에 맞는 회원이 없어요
no-matching-members-help = 검색어를 줄이거나 필터를 바꿔 보세요.
show-all-members = 전체 회원 보기
no-current-members = 현재 회원이 없어요
member-page-range = { $count }명 중 { $first }–{ $last }
first-member-page = 처음
next-member-page = 다음

## Bulk actions

field-members = 선택한 회원
selected-members = 선택한 회원
select-all-members = { $count }명 모두 선택
all-members-selected = 조건에 맞는 { $count }명 모두
clear-selection = 선택 해제
bulk-subtitle = { $count ->
    [1] { $name } 님
   *[other] { $name } 님 등 { $count }명
}
none-selected = 선택한 회원이 없어요
none-selected-help = 회원 목록에서 이름 왼쪽의 칸을 눌러 골라 주세요.
too-many-selected = 한 번에 { $max }명까지 선택할 수 있어요
too-many-selected-help = 필터로 나눠서 진행해 주세요.
back-to-member-table = 회원 목록으로
bulk-extend = 기간 연장
bulk-extend-help = 지금 이용 기간인 회원권을 모두 늘려요. 이미 끝났거나 시작 전인 회원권은 늘리지 않아요.
bulk-extend-summary = 회원권 { $count }개의 만료일이 바뀌어요.
bulk-extend-skipped = 이용 기간인 회원권이 없는 { $count }명은 빠져요: { $names }
recent-bulk-extensions = 최근 일괄 연장
bulk-extension-summary = 회원권 { $count }개, { $days }일 연장
bulk-extension-reversed = { $count }개 되돌림
bulk-assign = 담당 강사 변경
bulk-assign-help = 담당 강사만 바뀌고, 이미 잡힌 예약은 그대로예요.
bulk-assign-summary = { $count }명의 담당 강사가 바뀌어요.
bulk-export = 내보내기
download-as-format = { $format } 파일 받기
done-bulk_extended = { $count ->
    [1] { $name } 님의 회원권을 { $days }일 연장했어요.
   *[other] { $name } 님 등의 회원권 { $count }개를 { $days }일씩 연장했어요.
}
done-bulk_extension_undone = 회원권 { $count }개의 연장을 되돌렸어요.
done-bulk_extension_kept = 회원권 { $reversed_count }개의 연장을 되돌렸어요. { $count ->
    [1] { $name } 님의 회원권은
   *[other] { $name } 님 등의 회원권 { $count }개는
} 늘어난 날에 예약이 있어 그대로 뒀어요. 회원권 화면에서 하나씩 되돌릴 수 있어요.
done-instructor_assigned = { $count ->
    [1] { $name } 님의
   *[other] { $name } 님 등 { $count }명의
} 담당을 { $instructor } 강사로 바꿨어요.
done-instructor_unassigned = { $count ->
    [1] { $name } 님의
   *[other] { $name } 님 등 { $count }명의
} 담당 강사를 해제했어요.

## A member's page

member-asked-erasure = 삭제 요청
member-owes-uses = 미차감 수업이 { $count }회 있어요. 차감할지 정해 주세요.
member-no-shows = 노쇼
member-other-incidents = 마감 후 취소 { $late } · 예외 { $exceptions }
ended-passes = 끝난 회원권 { $count }개
member-has-no-bookings = 예약하거나 대기 중인 수업이 없어요.
staff-account-protected = 직원이기도 한 회원이라, 이름과 번호는 원장만 바꿀 수 있어요.
