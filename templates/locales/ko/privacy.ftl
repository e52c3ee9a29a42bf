## The privacy notice

privacy = 개인정보 처리 안내
please-read-privacy = 개인정보 처리 안내를 확인해 주세요.
have-read = 확인했어요
privacy-what = 보관하는 정보
privacy-what-text = { $studio }에서는 이름, 휴대폰 번호, 회원권, 예약·대기·출석·대여 기록, 문자 발송 기록, 취소 메모와 원장이 적은 메모를 보관해요.
privacy-why = 쓰는 목적
privacy-why-text = 로그인, 예약과 회원권 관리, 예약에 관한 문자 안내에만 써요. 이 서비스로는 광고 문자를 보내지 않아요.
privacy-how-long = 보관 기간과 파기
privacy-how-long-text = 스튜디오가 삭제하거나 서비스 이용을 마칠 때까지 보관해요. 삭제하면 이름, 번호, 메모는 지워지고 이용 기록은 이름 없이 남아요.
privacy-notes-kept = 취소 메모는 { $count }일 뒤에 지워요.
privacy-who-else = 처리 위탁
privacy-who-else-text = 예약 서비스 빈자리의 운영자와 그 서버·문자 발송 업체가 스튜디오를 대신해 처리해요. 다른 스튜디오나 다른 회원에게는 보이지 않아요.
privacy-cookies = 쿠키
privacy-cookies-text = 로그인과 언어 선택에만 써요.
privacy-rights = 회원의 권리
privacy-rights-text = ‘내 예약’의 ‘내 정보’에서 데이터를 내려받거나 삭제를 요청할 수 있어요. 정정과 처리 정지는 아래로 문의해 주세요.
privacy-ask-owner = { $studio } 원장에게 문의해 주세요.

## Erasure

erase = 개인정보 삭제
erase-title = { $name } 님 개인정보 삭제
erase-help = 이름, 번호, 메모, 문자 내역을 지우고, 올려 둔 명단 파일에 이 회원이 있으면 그 파일도 지워요. 예약과 회원권 이력은 이름 없이 남아요.
erase-live-passes = 아직 쓸 수 있는 회원권이 있어요. 삭제하면 아무도 쓸 수 없으니 먼저 환불해 주세요.
erase-uses-owed = 아직 차감하지 못한 수업이 { $count }회 있어요.
erase-open-decisions = 먼저 처리하기
erase-nothing-open = 남은 회원권도, 차감하지 못한 수업도 없어요.
erase-confirm = { $name } 님 정보 영구 삭제
erasure-requests = 개인정보 삭제 요청
was-erased = 개인정보를 삭제한 회원이에요. 더는 수정할 수 없어요.
done-erased = 개인정보를 삭제했어요.
