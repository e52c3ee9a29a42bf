## Sign-in

sign-in = Sign in
sign-out = Sign out
sign-in-for-offer = Sign in to see your offer
sign-in-help = We will text a code to the number that the studio has for you.
send-code = Text me a code
have-code = I already have a code
enter-code = Enter your code
code-help = If the studio knows { $phone }, a 6-digit code is on its way. It lasts 5 minutes.
resend-code = Send again
other-number = Change number

## The member's account

account = My account
calendar = Bookings in my calendar
calendar-help = Subscribe to this address in a calendar app. Anyone who has it can see your bookings, and changes can take hours to show.
subscribe = Subscribe
reset-feed = Make a new address
reset-feed-help = The present address stops working.
home-screen = On my home screen
home-screen-help = Choose "Add to Home Screen" in the browser's menu. Inside KakaoTalk, first open this page in a browser.
download-my-data = Download my data
ask-erasure = Ask to be erased
ask-erasure-help = Once the owner does it, your name and number are gone, and you can no longer sign in or use a pass.
erasure-asked = You asked on { $day }. It waits for the owner.
withdraw-erasure = Take it back
done-erasure_asked = You have asked to be erased. It waits for the owner.
done-erasure_withdrawn = Your request to be erased is withdrawn.
done-calendar_reset = Your calendar has a new address. The old one no longer works.

## Members

edit-member = Edit details
roster-active = Active
roster-inactive = Inactive
new-number = New number
new-number-hint = Leave it empty to keep the number. A new one signs the member out.
memo-hint = Only owners can read this.
reveal-number = Show full number
reveal-logged = It is logged that you saw it.
issue-code = Issue a sign-in code
issued-code-help = It lasts 5 minutes. The member taps “I already have a code” on the sign-in page.
deactivate = Deactivate
reactivate = Reactivate
deactivate-help = A deactivated member cannot sign in or be booked. Their records and passes stay.
members = Members
add-member = Add a member
no-members = Add members one by one, or import the spreadsheet that you have.
no-phone = No number
phone-hint = Without a number the member is on the roster, but cannot sign in.
done-member_added = { $name } is on the roster. Now issue a pass.
done-member_saved = The details of { $name } are saved.
done-member_activated = { $name } is active.
done-member_deactivated = { $name } is inactive, and is signed out.

## API tokens

done-api_token_revoked = The token is revoked.
api-tokens = API tokens
api-tokens-about = For the studio's own scripts
api-tokens-help = A token acts as the owner who made it, within its scopes.
api-docs = API reference
token-purpose = What it is for
issue-token = Make a token
token-shown-once = Copy it now. It is not shown again.
last-used = Last used { $when }
revoke = Revoke
