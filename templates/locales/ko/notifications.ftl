## Delivery

texts = 문자 내역
texts-about = 보낸 문자가 도착했는지 확인해요
no-texts = 아직 보낸 문자가 없어요. 빈자리 안내와 인증번호를 보내면 여기에 나와요.
fate-requested = 아직 나가지 않았어요. 때가 되면 자동으로 보내요.
fate-taken = 문자 회사가 접수했고, 도착 여부를 확인하고 있어요.
fate-delivered = 휴대폰에 도착했어요.
fate-undelivered = 휴대폰이 꺼져 있거나 수신할 수 없어, 다시 보내도 도착하지 않았어요.
fate-unreachable = 없는 번호이거나 수신을 거부한 번호예요. 번호를 확인해 주세요.
fate-failed = 문자 회사가 알 수 없는 이유로 거절했어요. 자동으로 다시 보내지 않아요.
fate-dropped = 보내기 전에 내용이 필요 없어졌어요.
text-tries = 시도 횟수
failure-code = 실패 코드
message-id = 메시지 ID
send-again = 다시 보내기
done-sending_again = 다시 보내고 있어요.
texts-daily_cap = 오늘 보낼 수 있는 문자를 다 써서 { $count }건이 기다리고 있어요. 내일 다시 보내며, 대기 순번은 그대로예요.
texts-monthly_cap = 이번 달 문자를 다 써서 { $count }건이 기다리고 있어요. 서비스 운영자에게 한도를 문의해 주세요. 대기 순번은 그대로예요.
texts-code_cap = 오늘 보낼 수 있는 인증번호를 다 썼어요. 회원 정보에서 인증번호를 직접 발급할 수 있어요.
offer-failed = { $member } 님에게 보낸 빈자리 문자가 실패했어요. 자리는 잡혀 있으니 다시 보내거나 직접 연락해 주세요.
