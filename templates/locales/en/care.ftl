## Cautions

cautions = Cautions
add-caution = Add a caution
caution-example = Lower back injury: no deep extension
caution-ends-on = Show until (optional)
caution-until = until { $day }
caution-ended = Ended
remove-caution = Delete this caution
care-removal-help = The text is deleted, and cannot be restored.
field-text = Text
done-caution_saved = The caution for { $name } is saved.
done-caution_removed = The caution for { $name } is deleted.

## Consent to health data

health-consent = Consent to health data
read-health-consent = Read and consent
health-consent-what = What: injuries, conditions or a pregnancy that you tell the studio about.
health-consent-why = Why: so that your lessons are safe. Only the owner, the front desk and your instructors see it.
health-consent-how-long = How long: until you withdraw this consent, or your data is erased.
health-consent-refusal = You can refuse and still book. Your instructors then see no caution.
grant-consent = I consent
withdraw-consent = Withdraw consent
withdraw-consent-help = Every caution about you is deleted at once, and your instructors no longer see it.
consent-none = No consent to health data has been given.
consent-online = Consent to health data was given online on { $day }.
consent-on-paper = Consent to health data was signed on { $day }, and recorded by { $name }.
consent-withdrawn-on = Consent to health data was withdrawn on { $day }.
consent-needed = A caution needs it. The member can consent under “My account”, or sign on paper.
record-consent = Record a signed consent
record-consent-of = { $name } has signed
record-consent-help = Keep the signed paper. Your name is recorded with it.
correct-signed-on = Correct the date
record-withdrawal = Record the withdrawal
record-withdrawal-help = Every caution for { $name } is deleted, and cannot be restored.
field-signed_on = Signed on
field-is_granted = Consent
done-own_consent_granted = Your consent is recorded. Tell the studio what your instructors should know.
done-own_consent_withdrawn = Your consent is withdrawn, and the cautions are deleted.
done-consent_recorded = The consent of { $name } is recorded. You can add a caution now.
done-consent_withdrawal_recorded = The consent of { $name } is withdrawn, and the cautions are deleted.
privacy-care = Lesson notes and health data
privacy-care-text = Instructors may keep notes on your lessons. A health caution is kept only with your separate consent, and is deleted when you withdraw that under “My account”.

## Lesson notes

lesson-notes = Lesson notes
add-lesson-note = Write a note
lesson-note-label = Lesson note
lesson-note-example = What you did, and what comes next. Leave health details to cautions.
save-lesson-note = Save the note
correct-lesson-note = Correct the note
remove-lesson-note = Delete this note
lesson-note-edited = edited
earlier-notes = Earlier notes
done-lesson_note_added = The note on { $name } is saved.
done-lesson_note_corrected = The note on { $name } is corrected.
done-lesson_note_removed = The note on { $name } is deleted.

## Exports

export-consents = Consents
export-lesson_notes = Lesson notes
column-consent_purpose = Purpose
column-consent = Consent
column-signed_on = Signed on
column-lesson_note = Note
column-author = Author
consent_purpose-health = Health data
consent-granted = Granted
consent-withdrawn = Withdrawn

## The timeline

event-health_consent_granted = Consented to health data
event-health_consent_withdrawn = Withdrew consent to health data
event-caution_added = Caution added
event-caution_edited = Caution edited
event-caution_removed = Caution deleted
event-lesson_note_added = Lesson note written
event-lesson_note_edited = Lesson note corrected
event-lesson_note_removed = Lesson note deleted
