## The staff's menu. `KEY-about` describes an item on a phone.

menu = 메뉴
menu-daily = 일정
menu-records = 보고서와 자료
menu-studio = 스튜디오
menu-home = 홈
menu-calendar = 캘린더
menu-calendar-about = 스튜디오의 모든 수업을 한눈에 봐요
menu-teaching = 내 수업
menu-teaching-about = 내가 맡은 수업과 회원
menu-teaching-week = 주간
menu-teaching-members = 내 회원
menu-substitutes = 대강
menu-substitutes-about = 강사가 쉴 때 다른 강사에게 수업을 맡겨요
menu-categories = 수업 종류
menu-categories-about = 6:1, 듀엣처럼 회원권마다 들을 수업을 나눠요
menu-staff = 직원
menu-staff-about = 원장, 데스크, 강사와 각자의 권한
book-lesson-about = 내 회원의 개인 레슨을 잡아요
rentals-about = 사물함과 공간의 신청, 반납
find-member = 회원 검색
find-member-hint = 회원 이름, 초성, 뒤 4자리
