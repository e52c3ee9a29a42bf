## The menu

studio = 더보기
weekly = 주간 시간표
weekly-about = 매주 반복되는 수업을 미리 만들어 둬요
days-off = 휴무일
days-off-about = 임시 휴관, 공휴일과 정기 휴일
days-off-no-closures = 예정된 휴관이 없어요.
holidays = 공휴일과 휴일
resources = 강사와 룸
resources-about = 수업에 표시되는 이름
pass-types = 회원권 종류
pass-types-about = 자주 파는 회원권을 미리 만들어 둬요
import = 명단 가져오기
import-about = 엑셀·CSV에서 회원과 회원권을 한 번에
export = 내보내기
export-about = 회원, 회원권, 예약, 이력을 엑셀로
owners = 원장
settings = 운영 규칙
settings-about = 취소 마감, 응답 시간, 자동 승인, 야간 문자

## Setup

done-rules_recommended = 추천 규칙을 적용했어요.
setup = 시작 준비
finish-setup = 시작 준비를 마쳐 주세요. 아직 회원에게 문자가 가지 않아요.
step-done = 완료
setup-rules = 운영 규칙
setup-rules-help = 추천: 22:00~07:00에는 문자를 보내지 않고, 예약 후 10분 동안은 무료로 취소되고, 빈자리 수락은 10분 뒤 자동으로 승인돼요.
use-recommended = 추천대로
choose-myself = 직접 정하기
setup-timetable = 시간표
setup-timetable-help = 매주 하는 수업을 한 번만 넣으면 계속 만들어져요.
setup-roster = 회원 명단
setup-roster-help = 쓰던 엑셀 파일을 그대로 올려도 돼요.
setup-trial = 시험 문자
setup-trial-help = 원장님 번호로 한 통 보내서 잘 도착하는지 확인해요.
send-trial = 내 번호로 보내기
trial-on-its-way = 보내는 중이에요.
trial-failed = 문자가 가지 않았어요. ‘문자 내역’에서 이유를 볼 수 있어요.
done-trial_sent = 시험 문자를 보냈어요.
setup-live = 운영 시작
setup-live-help = 이때부터 회원에게 문자가 가고, 회원이 로그인할 수 있어요. 그 전에 해 본 일은 문자로 가지 않아요.
go-live = 운영 시작하기
done-live = 운영을 시작했어요. 이제 회원에게 알려 주세요.

## The poster and the notice

poster = 회원용 링크와 QR
poster-about = 단톡방에 올리거나 인쇄해 붙여요
poster-text = 수업 예약과 대기, 남은 횟수 확인을 여기서 하세요.
poster-sign-in = 스튜디오에 등록한 휴대폰 번호로 로그인해요.
poster-help = 주소를 카카오톡에 붙여 넣거나, 브라우저의 인쇄 메뉴로 이 안내만 인쇄하세요.
qr-code = QR 코드
notice = 공지
notice-about = 회원의 첫 화면에 보여요
field-notice = 공지 내용
notice-hint = 비우면 공지가 내려가요. 문자는 가지 않아요.
