## An instructor's lessons

lessons-done = 마친 수업 { $count }개
no-lessons-that-day = 이날은 맡은 수업이 없어요
no-lessons-that-week = 이 주에는 맡은 수업이 없어요
see-next-day = 다음 날 보기
see-rosters = 명단
teaching-week-of = { $day }부터 한 주
not-teaching = 강사로 연결되지 않은 계정이에요
not-teaching-help = 원장이 직원 화면에서 강사와 연결하면 맡은 수업이 보여요.
cancel-lesson-of = { $name } 님 예약 취소
late-cancellation-goes-to-owner = 횟수를 돌려줄지는 원장이 정해요. 강사 사정이라면 메모에 적거나, 취소 대신 레슨을 옮겨 주세요.
book-lesson-again = 다시 예약
attendance-unmarked = 미체크
paid-no-uses-left = 차감 완료 · 잔여 0회
clear-mark = 출결 표시 지우기
done-mark_cleared = 출결 표시를 지웠어요.
event-attendance_cleared = 출결 표시 지움

## An instructor's members

teaching-members-help = 담당 회원과, 90일 전부터 내 수업을 예약한 회원이에요.
no-teaching-members = 내 수업을 예약한 회원이 여기에 보여요
assigned-to-me = 담당

## An instructor's calendar feed

teaching-feed = 캘린더 앱에서 보기
teaching-feed-help = 구독하면 내 수업이 휴대폰 캘린더에 보여요. 주소를 아는 사람은 누구나 수업과 개인 레슨 회원 이름을 볼 수 있으니 공유하지 마세요.
create-teaching-feed = 구독 주소 만들기
done-teaching_feed_reset = 새 구독 주소를 만들었어요. 이제 이 주소만 쓸 수 있어요.
event-teaching_feed_reset = 캘린더 주소 생성
