## Assigning and removing a substitute

substitute = 대강
substitute-for = { $regular } 강사 대신 { $substitute } 강사가 수업해요.
covered-by = 원래 강사예요. 이 수업은 { $name } 강사가 대강해요.
substitutes-help = 다른 강사에게 수업을 맡겨요. 원래 강사는 기록에 남아요.
assign-substitute = 대강 지정
change-substitute = 대강 변경
substitute-removal = 대강 취소
remove-substitute = 대강 취소
cover-dates = 기간 대강
cover-dates-help = 그룹 수업과 개인 레슨, 나중에 열리는 주간 수업에 모두 적용돼요. 이 기간에는 회원이 쉬는 강사를 예약할 수 없어요.
absent-instructor = 쉬는 강사
field-substitute_id = 대강 강사
choose-instructor = 강사 선택
planned-substitutions = 예정된 대강
no-substitutions = 예정된 대강이 없어요.
no-substitutions-help = 수업 하나만 맡기려면 캘린더에서 그 수업을 열어 주세요.
regular-teaches = { $name } 강사가 직접 수업
substitutes-need-instructors = 대강을 맡길 다른 강사가 없어요.
substitutes-need-instructors-help = 직원으로 추가하거나, 수업에 강사 이름을 적어 주세요.
substitute-in-the-past = 이미 시작한 수업이라 기록만 바뀌어요. 문자는 보내지 않아요.
remove-substitute-help = 아직 대강 안내 문자를 받지 않은 회원에게는 문자를 보내지 않아요.
done-substitute_assigned = { $name } 강사에게 수업을 맡겼어요.
done-substitute_removed = { $name } 강사의 대강을 취소했어요.

## The preview

substitute-lesson-count = { $count ->
        [0] 지금 시간표에서 강사가 바뀌는 수업은 없어요.
       *[other] 수업 { $count }개의 강사가 바뀌어요.
    }
substitute-conflict-count = 수업 { $count }개는 강사가 바뀌지 않아요. 따로 대강을 지정하거나 휴강해 주세요.
substitute-conflict-busy = 시간 겹침
substitute-conflict-away = 부재 중
substitute-booking-count = 예약 { $count }명
substitute-texted = { $count ->
        [0] 문자를 받을 회원은 없어요.
       *[other] 회원 { $count }명에게 문자를 한 통씩 보내요.
    }
substitute-texted-not_live = 운영을 시작하기 전에는 문자가 가지 않아요. 직접 알릴 회원은 { $count }명이에요.
substitute-unreachable = 번호가 없어서 직접 알려야 해요: { $names }

## The timeline and the export

event-substitute_assigned = 대강 지정
event-substitute_removed = 대강 취소
event-instructor_changed = 강사 변경
sent-instructor_changed = 강사 변경 안내
column-regular_instructor = 원래 강사
