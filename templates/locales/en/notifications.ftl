## Delivery

texts = Texts
texts-about = See whether each text arrived
no-texts = No text has been sent yet. Offers and sign-in codes will show here.
fate-requested = It has not gone yet, and will go by itself.
fate-taken = The provider has it. We are waiting to hear that it arrived.
fate-delivered = It reached the phone.
fate-undelivered = The phone was off or out of range each time that we tried.
fate-unreachable = The number does not exist, or refuses texts. Please check it.
fate-failed = The provider refused it for a reason that we do not know. It is not sent again by itself.
fate-dropped = It was out of date before it could go.
text-tries = Tries
failure-code = Failure code
message-id = Message id
send-again = Send again
done-sending_again = It is being sent again.
texts-daily_cap = Today's cap on texts is reached, and { $count } must wait for tomorrow. Nobody loses a turn.
texts-monthly_cap = This month's cap on texts is reached, and { $count } must wait. Ask the operator to raise it. Nobody loses a turn.
texts-code_cap = Today's cap on sign-in codes is reached. You can issue a code from the member's page.
offer-failed = The offer text to { $member } failed. The seat is still held, so send it again or call.
