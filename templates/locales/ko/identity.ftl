## Sign-in

sign-in = 로그인
sign-out = 로그아웃
sign-in-for-offer = 로그인하고 빈자리를 확인하세요
sign-in-help = 스튜디오에 등록한 휴대폰 번호로 인증번호를 보내 드려요.
send-code = 인증번호 받기
have-code = 인증번호를 이미 받았어요
enter-code = 인증번호를 입력해 주세요
code-help = 등록된 번호라면 { $phone } 번호로 인증번호 6자리를 보내 드려요. 5분 안에 입력해 주세요.
resend-code = 다시 받기
other-number = 번호 바꾸기

## The member's account

account = 내 정보
calendar = 캘린더에 예약 표시
calendar-help = 캘린더 앱에서 이 주소를 구독하세요. 주소를 아는 사람은 예약을 볼 수 있고, 반영에는 몇 시간이 걸릴 수 있어요.
subscribe = 캘린더 구독
reset-feed = 주소 새로 만들기
reset-feed-help = 지금 주소는 더 이상 쓸 수 없어요.
home-screen = 홈 화면에 추가
home-screen-help = 브라우저의 공유 메뉴에서 ‘홈 화면에 추가’를 누르세요. 카카오톡 안이라면 먼저 다른 브라우저로 열어 주세요.
download-my-data = 내 데이터 내려받기
ask-erasure = 개인정보 삭제 요청
ask-erasure-help = 원장이 처리하면 이름과 번호가 지워지고, 더는 로그인하거나 남은 회원권을 쓸 수 없어요.
erasure-asked = { $day }에 삭제를 요청했어요. 원장이 확인하고 처리해요.
withdraw-erasure = 요청 취소
done-erasure_asked = 삭제를 요청했어요. 원장이 확인하고 처리해요.
done-erasure_withdrawn = 삭제 요청을 취소했어요.
done-calendar_reset = 캘린더 주소를 새로 만들었어요. 이전 주소는 이제 쓸 수 없어요.

## Members

edit-member = 정보 수정
roster-active = 활성
roster-inactive = 비활성
new-number = 새 번호
new-number-hint = 비워 두면 그대로예요. 바꾸면 다시 로그인해야 해요.
memo-hint = 원장만 볼 수 있어요.
reveal-number = 번호 전체 보기
reveal-logged = 번호를 본 기록이 남았어요.
issue-code = 인증번호 발급
issued-code-help = 5분 동안 쓸 수 있어요. 로그인 화면에서 ‘인증번호를 이미 받았어요’를 누르고 입력하게 해 주세요.
deactivate = 비활성화
reactivate = 다시 활성화
deactivate-help = 비활성 회원은 로그인과 예약을 할 수 없고, 기록과 회원권은 그대로 남아요.
members = 회원
add-member = 회원 추가
no-members = 회원을 한 명씩 추가하거나, 쓰던 엑셀 명단을 가져오세요.
no-phone = 번호 없음
phone-hint = 번호가 없으면 명단에는 남지만 로그인할 수 없어요.
done-member_added = { $name } 회원을 추가했어요. 이어서 회원권을 등록해 주세요.
done-member_saved = { $name } 님의 정보를 저장했어요.
done-member_activated = { $name } 님을 활성 회원으로 바꿨어요.
done-member_deactivated = { $name } 님을 비활성 회원으로 바꾸고 로그아웃시켰어요.

## API tokens

done-api_token_revoked = 토큰을 폐기했어요.
api-tokens = API 토큰
api-tokens-about = 직접 만든 프로그램을 연결해요
api-tokens-help = 토큰은 만든 원장의 이름으로, 허용한 범위 안에서만 동작해요.
api-docs = API 문서
token-purpose = 용도
issue-token = 토큰 만들기
token-shown-once = 지금 복사해 두세요. 다시 볼 수 없어요.
last-used = 마지막 사용 { $when }
revoke = 폐기
