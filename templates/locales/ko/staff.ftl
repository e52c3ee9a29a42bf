## The staff pages

staff-title = 직원
staff-help = 각자 자기 번호로 로그인하고, 처리한 일에는 이름과 역할이 남아요.
current-staff = 함께 일하는 사람
former-staff = 이전 직원
invite-staff = 직원 초대
send-invitation = 초대 문자 보내기
staff-phone-help = 회원의 번호라면 그 회원이 직원도 겸하게 돼요.
staff-teaches-as = 시간표의 { $name } 강사
staff-resource = 시간표의 강사 이름
staff-resource-default = 고르지 않음
staff-resource-help = 이 강사의 수업을 맡아요. 고르지 않으면 강사는 본인 이름으로 연결되고, 원장은 수업을 맡지 않아요.
staff-role-title = 이름과 역할
role-change-help = 역할을 바꾸면 추가 권한이 지워지고 바로 로그아웃돼요.
own-role-change-help = 내 역할을 바꾸면 바로 로그아웃되고, 다른 원장만 되돌릴 수 있어요.
remove-staff-title = 직원에서 제외
remove-staff-help = 바로 로그아웃돼요. 맡은 수업과 이력, 회원 자격은 그대로 남고, 같은 번호로 다시 초대할 수 있어요.
remove-staff = { $name } 님을 직원에서 제외
erase-former-staff-help = 이름과 번호를 지워요. 직원으로 처리한 일은 이름 없이 이력에 남아요. 시간표의 강사 이름은 따로 바꿔 주세요.
done-staff_invited = { $name } 님을 초대했어요. 그 번호로 바로 로그인할 수 있어요.
done-staff_saved = { $name } 님의 이름과 역할을 저장했어요.
done-grants_saved = { $name } 님의 추가 권한을 저장했어요.
done-staff_removed = { $name } 님을 직원에서 제외했어요.

## Roles

field-role = 역할
role-owner = 원장
role-owner-help = 직원과 설정, 환불까지 모든 것을 할 수 있어요.
role-front_desk = 데스크
role-front_desk-help = 예약과 출석, 회원 등록, 회원권 판매를 맡아요. 환불과 내보내기는 못 해요.
role-instructor = 강사
role-instructor-help = 자기 수업과 담당 회원만 봐요. 금액은 보이지 않아요.
actor-front_desk = 데스크
actor-instructor = 강사
by-owner = { $name } 원장
by-front_desk = { $name } 데스크
by-instructor = { $name } 강사

## Grants

field-grants = 추가 권한
grants-help = 역할에 없는 일을 골라서 맡겨요. 바꾸면 { $name } 님은 다시 로그인해야 해요.
save-grants = 권한 저장
grant-view_schedule = 전체 시간표 보기
grant-view_schedule-help = 다른 강사의 수업과 명단도 봐요.
grant-mark_attendance = 모든 수업 출석 체크
grant-mark_attendance-help = 전체 시간표도 함께 보여요.
grant-manage_schedule = 시간표 편집
grant-manage_schedule-help = 모든 수업을 만들고 바꾸고 취소하고, 휴무일을 정해요.
grant-decide_charges = 차감 결정
grant-decide_charges-help = 늦은 취소와 결석을 차감할지 정해요.
grant-adjust_passes = 회원권 연장과 횟수 추가
grant-adjust_passes-help = 기간을 늘리고 서비스 횟수를 줘요.
grant-refund = 환불
grant-refund-help = 회원권과 대여를 환불하고, 잘못 판 회원권을 취소해요.
grant-correct_records = 오류 수정
grant-correct_records-help = 잘못된 횟수와 출석, 회원권 조건을 바로잡아요.
grant-manage_catalog = 상품 관리
grant-manage_catalog-help = 판매하는 회원권과 대여 품목, 가격을 바꿔요.
grant-merge_members = 중복 회원 합치기
grant-merge_members-help = 두 번 등록된 회원을 하나로 합쳐요.
grant-import_roster = 명단 가져오기
grant-import_roster-help = 엑셀 파일로 회원과 회원권을 등록해요.
grant-view_lesson_notes = 수업 노트 보기
grant-view_lesson_notes-help = 강사가 남긴 노트를 읽어요.
grant-view_reports = 보고서 보기
grant-view_reports-help = 월별 매출과 출석 현황을 봐요.
grant-export_data = 내보내기
grant-export_data-help = 모든 회원의 전화번호가 담긴 파일을 받아요.

## The scopes of an API token

new-token = 새 토큰
field-scopes = 허용 범위
scopes-help = 필요한 것만 골라 주세요. 하나도 고르지 않으면 원장의 모든 권한을 가져요.
all-scopes = 모든 권한
scope-read = 읽기 전용
scope-read-help = 시간표와 회원, 회원권, 보고서를 읽어요.
scope-bookings = 예약과 출석
scope-bookings-help = 회원 대신 예약하고 취소하고, 출석을 체크해요.
scope-schedule = 시간표
scope-schedule-help = 수업과 주간 시간표, 휴무일을 바꿔요.
scope-members = 회원
scope-members-help = 회원을 등록하고 고치고, 번호와 인증번호를 받아요.
scope-passes = 회원권
scope-passes-help = 판매와 연장, 환불, 차감, 오류 수정을 해요.
scope-rentals = 대여
scope-rentals-help = 대여와 대여 품목을 관리해요.
scope-exports = 내보내기
scope-exports-help = 전화번호가 담긴 파일과 보고서를 받아요.
