## Page sections

settings-section = { $section ->
   *[booking] 예약과 취소
    [waitlist] 대기와 승인
    [classes] 그룹 수업
    [lessons] 개인 레슨
    [rentals] 대여
    [texts] 문자
    [general] 일반
}
settings-help = 규칙을 바꿔도 회원에게 이미 안내한 마감 시각은 그대로예요.
settings-off = 사용 안 함
done-settings_saved = ‘{ settings-section }’ 설정을 저장했어요.

## Labels

field-text_resends = 문자 재발송 횟수
hint-text_resends = 휴대폰이 꺼져 있어 도착하지 않은 문자를 이만큼 다시 보내요.
field-uses_appointments = 개인 레슨 예약 받기
field-lesson_notice_minutes = 예약 마감(시작 전 분)
hint-lesson_notice_minutes = 시작까지 이 시간보다 적게 남으면 회원이 예약할 수 없어요. 비워 두면 제한이 없어요.
field-lesson_horizon_days = 예약 가능 기간(일)
hint-lesson_horizon_days = 오늘부터 며칠 뒤까지 회원이 예약할 수 있는지 정해요. 비워 두면 제한이 없어요.
field-sends_lesson_texts = 회원이 레슨을 예약하거나 취소하면 문자 받기
hint-opens_days_ahead = 아래의 요일 오픈과 둘 중 하나만 정해요. 둘 다 비우면 수업을 만들자마자 예약이 열려요.
hint-opens_weekly_on = 다음 주 수업의 예약을 이 요일에 한꺼번에 열어요.
hint-opens_at = 위에서 정한 날, 이 시각에 예약이 열려요.
hint-closes_minutes = 비우면 수업이 시작할 때까지 예약을 받아요.
hint-rental_pending_hours = 그때까지 확정하지 않은 신청은 자동으로 취소돼요.
field-opens_days_ahead = 수업 며칠 전에 오픈
field-opens_weekly_on = 매주 이 요일에 다음 주 오픈
field-opens_at = 오픈 시각
field-closes_minutes = 예약 마감 (수업 몇 분 전)
field-max_waits = 한 회원의 동시 대기 수
hint-max_waits = 비우면 제한이 없어요.
field-max_queue = 수업당 대기 인원
hint-max_queue = 비우면 제한이 없어요.
field-standing_percent = 고정 예약 비율 (%)
hint-standing_percent = 정원 중 고정 예약으로 채울 수 있는 비율이에요. 기본 50%.
field-sends_reminders = 무료 취소 마감 전에 알림 문자 보내기 (18:00, 하루 한 통)
field-offers_accept_for_me = 대기자가 자동 수락을 고를 수 있게 하기
field-privacy_contact = 개인정보 문의처
hint-privacy_contact = 개인정보 처리 안내에 보여요. 담당자와 연락처를 적어 주세요.
field-keep_notes_days = 취소 메모 보관 (일)
hint-keep_notes_days = 기본 365일. 비우면 지우지 않아요.
field-uses_rentals = 사물함·공간 대여 받기
field-rental_pending_hours = 대여 신청 확정 기한(시간)
field-free_cancel_hours = 무료 취소 마감 (수업 몇 시간 전)
hint-free_cancel_hours = 이후의 취소는 차감 여부를 원장이 정해요. 기본 12시간.
field-cancel_grace_minutes = 예약 직후 무료 취소 (분)
hint-cancel_grace_minutes = 잘못 누른 예약을 되돌릴 시간이에요. 10분을 권해요. 비우면 꺼져요.
field-cancelled_class_days = 복구된 횟수의 사용 기간 보장 (일)
hint-cancelled_class_days = 휴강이나 예외 복구 뒤에 적어도 이만큼 쓸 수 있어요. 휴관일과 정지 기간은 세지 않아요.
field-offer_minutes = 응답 시간 (분)
hint-offer_minutes = 이 시간이 지나면 다음 순번에게 가요. 기본 60분.
field-short_notice_minutes = 임박 기준 (수업 몇 분 전)
hint-short_notice_minutes = 이때부터는 아래의 짧은 응답 시간을 써요. 기본 120분.
field-short_offer_minutes = 임박한 수업의 응답 시간 (분)
hint-short_offer_minutes = 기본 10분.
field-offer_cutoff_minutes = 안내 중단 (수업 몇 분 전)
hint-offer_cutoff_minutes = 이때부터는 대기 순번과 상관없이 먼저 예약하는 회원이 자리를 가져가요.
field-auto_approve_minutes = 자동 승인 (수락 몇 분 뒤)
hint-auto_approve_minutes = 쓸 수 있는 회원권이 있을 때만 승인해요. 10분을 권해요. 0이면 바로 승인하고, 비우면 직접 승인해요.
field-release_hold_minutes = 승인 기한 (수락 몇 분 뒤)
hint-release_hold_minutes = 그때까지 결정하지 않으면 다음 순번에게 가요. 비우면 수업 시작까지 잡아 둬요.
field-min_capacity = 정원 하한 (명)
hint-min_capacity = 수업을 만들 때의 입력 실수를 막아요.
field-max_capacity = 정원 상한 (명)
hint-max_capacity = 이미 만든 수업은 그대로예요.
field-weeks_ahead = 주간 수업을 미리 만들 기간 (주)
hint-weeks_ahead = 회원은 만들어진 수업까지 예약할 수 있어요.
field-pauses_at_night = 밤에는 문자를 보내지 않기
hint-night_pause = 밤사이에는 응답 시간도 멈춰요. 인증번호와 이른 아침 수업의 빈자리는 바로 보내요.
night-from = 발송 중단
night-to = 발송 재개
field-timezone = 시간대
hint-timezone = 바꿔도 예정된 수업의 시각은 그대로예요. 저장하기 전에 미리 보여 드려요.

## Changing the time zone

timezone-change = 시간대: { $before } → { $after }
timezone-keeps-times = 예정된 수업 { $lessons }개와 예약 { $bookings }건은 { $after } 기준으로도 아래 시각 그대로예요. 문자는 보내지 않아요.
timezone-more-lessons = 외 { $count }개
