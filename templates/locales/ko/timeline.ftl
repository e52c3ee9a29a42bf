## A member's timeline

timeline = 모든 기록
nobody-ahead = 앞 순번 없음
those-ahead = 앞 순번:

## Events

event-attendance_noted = 출결 메모
event-rental_requested = 대여 신청
event-rental_confirmed = 대여 확정
event-rental_extended = 대여 연장
event-rental_cancelled = 대여 취소
event-rental_lapsed = 대여 신청 기한 지남
event-checked_in = 대여 이용 시작
event-checked_out = 대여 반납
event-check_out_undone = 대여 반납 되돌림
event-rental_renewed = 이어서 대여
event-rental_refunded = 대여 환불 기록
event-owner_added = 원장으로 추가
event-owner_removed = 원장에서 제외
event-front_desk_added = 데스크로 지정
event-instructor_added = 강사로 지정
event-staff_edited = 직원 정보 변경
event-grants_changed = 추가 권한 변경
event-staff_removed = 직원에서 제외
event-member_added = 회원 등록
event-member_edited = 정보 수정
event-number_changed = 번호 변경
event-number_revealed = 번호 열람
event-code_issued = 인증번호 발급
event-deactivated = 비활성화
event-reactivated = 다시 활성화
event-pass_extended = 돌려준 횟수를 쓸 수 있게 회원권 연장
event-class_cancelled = 휴강으로 예약 취소
event-booked = 예약
event-cancelled = 예약 취소
event-cancelled_late = 마감 후 취소
event-joined_queue = 대기 신청
event-left_queue = 대기에서 빠짐
event-queue_closed = 대기 종료
event-offer_made = 빈자리 안내
event-offer_accepted = 빈자리 수락
event-offer_declined = 빈자리 거절
event-offer_expired = 대기 수락 만료
event-offer_withdrawn = 빈자리 안내 종료
event-acceptance_withdrawn = 수락 철회
event-approved = 승인
event-rejected = 반려
event-hold_lapsed = 승인 기한 지남
event-charged = 차감 결정
event-waived = 차감 안 함 결정
event-marked_attended = 출석
event-marked_late = 지각 출석
event-marked_no_show = 노쇼
event-marked_on_hold = 출결 보류
event-corrected = 오류 수정
event-standing_added = 고정 예약 추가
event-standing_ended = 고정 예약 종료
event-merged = 회원 기록 합침
event-number_discarded = 기록을 합치며 지운 번호
event-exported = 본인 데이터 내려받음
event-erasure_asked = 개인정보 삭제 요청
event-erasure_withdrawn = 삭제 요청 취소
event-erased = 개인정보 삭제

## Text messages

sent-lesson_booked = 레슨 예약 알림
sent-lesson_cancelled = 레슨 취소 알림
sent-lesson_reassigned = 강사·룸 변경 안내
sent-series_booked = 매주 레슨 예약 안내
sent-series_cancelled = 매주 레슨 취소 안내
sent-rental_requested = 대여 신청 알림
sent-rental_confirmed = 대여 확정 문자
sent-rental_ended = 대여 취소 문자
sent-closed = 휴관 안내
sent-reminder = 예약 알림
sent-trial = 시험 문자
sent-staff_invited = 직원 초대 문자
sent-sign_in_code = 인증번호 문자
sent-offer = 빈자리 안내 문자
sent-approved = 예약 확정 문자
sent-rejected = 반려 문자
sent-hold_lapsed = 승인 기한 문자
sent-cancelled_by_owner = 예약 취소 문자
sent-class_moved = 시간 변경 문자
sent-class_cancelled = 휴강 문자
sending-requested = 발송 대기
sending-taken = 발송함
sending-unreachable = 닿지 않는 번호
sending-dropped = 보내지 않음
sent-offer_unreachable = 닿지 않는 번호 알림
sent-approval_request = 승인 요청 문자
sent-approval_reminder = 승인 재알림 문자
sending-delivered = 도착
sending-undelivered = 수신 실패
sending-failed = 발송 실패

## The final state of an earlier waitlist entry

entry-waiting = 다른 자리 안내 중
entry-accepted = 수락
entry-declined = 거절
entry-expired = 무응답
entry-left = 대기 취소
entry-booked = 직접 예약
entry-closed = 종료
