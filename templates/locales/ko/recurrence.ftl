## Weekly rules

weekly-help = 항상 { $weeks }주 뒤까지 수업을 만들어 둬요. 예약이나 대기가 있는 수업은 자동으로 없어지지 않아요.
no-weekly = 매주 하는 수업을 한 번만 등록해 보세요.
add-weekly = 주간 수업 추가
add-weekly-instead = 매주 반복하는 수업으로 만들기
change-weekly = 다음 수업부터 수정
end-weekly = 종료
ends-from = { $day }부터 종료
slot-size = { $minutes }분 · 정원 { $capacity }명
on-days = 요일
weekday-mon = 월요일
weekday-tue = 화요일
weekday-wed = 수요일
weekday-thu = 목요일
weekday-fri = 금요일
weekday-sat = 토요일
weekday-sun = 일요일
classes-kept = 예약이나 대기가 있는 수업 { $count }개는 그대로 두었어요. 쉬려면 수업을 열어 휴강해 주세요.
done-slots_added = { $name } 수업을 주간 시간표에 넣었어요.
done-slot_ended = 주간 수업을 종료했어요.
stop-from = 이 날부터 종료

## Editing a class or a weekly series

edit-changes-nothing = 바뀌는 내용이 없어요.
edit-rule-after = 이후 매주
edit-keeps-own = 따로 정해 둔 항목은 그대로예요: { $fields }
edit-members = 예약·대기 회원
edit-held-on-closed = 새 날짜는 휴관일이에요. 저장하면 이 수업은 그대로 열리고 예약도 받아요.
edit-cancelled-on-closed = 새 날짜가 휴관일이라 이 수업은 휴강돼요. 횟수를 돌려주고 문자를 보내요.
edit-has-conflicts = 아래 경고를 확인해 주세요. 저장하면 그대로 진행돼요.
edit-own-fields = 이 회차만 따로 정한 항목: { $fields }. 이후 매주 똑같이 하려면 다른 것은 바꾸지 말고 체크만 해 주세요.
edit-field-name = 이름
edit-field-date = 날짜
edit-field-time = 시각
edit-field-minutes = 수업 길이
edit-field-capacity = 정원
edit-field-instructor = 강사
edit-field-room = 룸
edit-field-booking_open = 예약
edit-field-waitlist_open = 대기
edit-value-minutes = { $minutes }분
edit-value-open = 받음
edit-value-closed = 안 받음
edit-value-none = 없음
class-status-scheduled = 정상 진행
class-status-ended = 주간 수업 종료로 쉼
class-status-holiday = 휴일이라 쉼
class-status-closed = 휴관이라 쉼
class-status-displaced = 시간이 겹쳐 올리지 못함
class-status-cancelled = 휴강
conflict-daily_limit = 회원권의 하루 한도를 넘어요
conflict-weekly_limit = 회원권의 주간 한도를 넘어요
class-on-closed-date = 이 날은 휴관일이에요({ $reason }). 그래도 수업을 열고 예약을 받아요.
done-class_saved = { $name } 수업을 저장했어요.
done-series_saved = { $name } 수업을 이후 매주 수업과 함께 저장했어요.

## Holidays

holiday-classes = 휴일에 남아 있는 수업 { $count }개
holiday-classes-help = 휴일이 되어도 예약은 취소되지 않아요. 휴강해서 회원에게 알리거나, 그대로 진행해 주세요.
holiday-class-keep = 그대로 진행
done-holiday_class_kept = { $name } 수업은 휴일에도 진행해요.
done-holiday_added = 휴일({ $name })을 추가했어요.
done-class_restored = { $name } 수업을 시간표에 다시 올렸어요.
done-displaced_cancelled = { $name } 수업을 휴강으로 두었어요.
holidays-help = ‘휴일에는 쉬기’로 정한 주간 수업만 빠져요. 이미 있는 예약은 취소되지 않아요.
holiday-example = 예: 개원 기념일
add-holiday = 휴일 추가
remove = 삭제
done-holiday_removed = 휴일({ $name })을 삭제했어요.
displaced = 시간표에 올리지 못한 주간 수업 { $count }개
displaced-help = 그 시간에 강사나 룸이 다른 수업에 배정되어 있었어요. 둘 중 한 수업을 바꾼 뒤 다시 올리거나, 휴강으로 두세요.
displaced-hold = 다시 올리기
displaced-cancel = 휴강으로 두기

## Standing bookings

standing = 고정 예약
standing-about = 매주 같은 수업을 자동으로 예약해요
standing-help = 수업이 열릴 때마다 예약해 드려요. 회원을 찾아 추가하세요.
standing-needs-weekly = 먼저 주간 시간표를 만들어 주세요.
standing-failures = 예약되지 않은 고정 예약
no-standing = 아직 고정 예약이 없어요.
add-standing = 고정 예약 추가
end-standing = 해제
field-slot_id = 주간 수업
done-standing_added = { $name } 님의 고정 예약을 추가했어요.
done-standing_ended = { $name } 님의 고정 예약을 해제했어요. 이미 잡힌 예약은 그대로예요.
