## Duets and rooms

field-seat_count = 레슨 정원
field-room_id = 룸
field-partner_id = 함께할 회원(듀엣)
field-partner_q = 함께할 회원(듀엣)
field-partner_ids = 함께할 회원
field-third_id = 세 번째 회원
field-third_q = 세 번째 회원
seat-count = { $count ->
        [1] 1명(1:1)
        [2] 2명(듀엣)
       *[other] { $count }명
    }
seat-count-tag = { $count }:1
seat-count-hint = 각자의 회원권에서 차감돼요. 이미 예약된 레슨의 정원은 그대로예요.
shared-lesson = 최대 { $count }명. 다른 회원과 함께할 수 있어요.
service-room = 기본 룸
service-room-hint = 강사와 함께 이 룸도 잡아요.
additional-room = 함께 쓸 룸
room-default = 레슨의 기본 룸
room-none = 룸 없음
add-partner = 함께할 회원 추가
seat-already-booked = 이 레슨에 이미 예약되어 있어요.
seats-left-open = { $count }자리가 남아요. 데스크나 다른 회원이 예약할 수 있어요.

## Weekly lessons

weekly-lessons = 매주 레슨
field-week_count = 매주 반복(주)
week-count-hint = 한 번만 예약하려면 비워 두세요. 같은 요일, 같은 시각에 최대 { $max }주예요.
series-totals = { $skipped ->
        [0] { $count }회 모두 예약할 수 있어요.
       *[other] { $count }회를 예약하고, { $skipped }회는 건너뛰어요.
    }
series-no-dates = 예약할 수 있는 날짜가 없어요.
series-free = 예약 가능
series-skipped = 건너뜀
series-joins = 자리가 남은 레슨에 함께해요.
skip-closed = 휴관일이에요.
skip-holiday = 휴일이에요.
skip-resource_taken = 그 시간에 다른 수업이나 레슨이 있어요.
skip-instructor_away = 강사가 자리를 비워 대강이 잡힌 시간이에요.
skip-room_taken = 룸이 사용 중이에요.
skip-member_busy = { $name } 님은 그 시간에 예약이 있어요.
skip-no_pass = { $name } 님은 그날 쓸 회원권이 없어요.
skip-pass_limit = { $name } 님의 회원권 이용 한도를 넘어요.
book-series = { $count }회 예약하기
done-series_booked = { $name } 님의 매주 레슨 { $count }회를 예약했어요.
series-dates = 일정
series-none = 매주 반복으로 예약한 레슨이 아니에요.
series-everyone = 모두
series-nothing-left = 이 날짜부터는 취소할 예약이 없어요.
cancel-series = 이후 예약 모두 취소
cancel-series-from = { $when }부터의 예약을 취소해요.
cancel-series-help = 다른 날짜부터 취소하려면 목록에서 그 날짜를 골라 주세요.
series-cancel-totals = { $count }회 취소, 그중 무료 취소 { $free }회
done-series_cancelled = { $name } 님의 예약 { $count }건을 취소했어요.
