## The calendar

calendar-today = 오늘
calendar-go = 이동
previous-day = 이전 날
next-day = 다음 날
calendar-view = 보기
calendar-view-day = 일
calendar-view-week = 주
calendar-view-list = 목록
calendar-grouping = 색과 열의 기준
calendar-by-instructor = 강사별
calendar-by-room = 룸별
calendar-filter = 강사·룸으로 걸러 보기
calendar-all = 전체
calendar-without-instructor = 강사 미지정
calendar-without-room = 룸 미지정
calendar-away = 부재
calendar-away-names = { $names } 부재
calendar-closed = 휴관 · { $reason }
calendar-overflow = +{ $count }개 더 보기
calendar-no-lessons = 수업이 없어요.
calendar-to-roster = 명단으로 건너뛰기
calendar-close = 닫기
calendar-open-lesson = 자세히 보기
calendar-new-lesson = 새 일정

## The flags on a lesson

flag-cancelled = 취소됨
flag-needs_substitute = 대강 필요
flag-decisions = 처리 { $count }
flag-unmarked = 미체크 { $count }
flag-at_risk = 인원 부족
flag-outside_hours = 운영 시간 밖
flag-substitute = 대강
flag-duet = { $count ->
        [2] 듀엣
       *[other] 트리오
    }
flag-waiting = 대기 { $count }
flag-online = 온라인
