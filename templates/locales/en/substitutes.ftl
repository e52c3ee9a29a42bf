## Assigning and removing a substitute

substitute = Substitute
substitute-for = { $substitute } teaches in place of { $regular }.
covered-by = The regular instructor. { $name } is the substitute.
substitutes-help = Have another instructor cover lessons. The regular instructor stays on record.
assign-substitute = Assign a substitute
change-substitute = Change the substitute
substitute-removal = Remove a substitute
remove-substitute = Remove
cover-dates = Cover a range of dates
cover-dates-help = It covers classes and private lessons, including weekly classes that are added later. Members cannot book the absent instructor on these dates.
absent-instructor = Absent instructor
field-substitute_id = Substitute
choose-instructor = Choose an instructor
planned-substitutions = Planned
no-substitutions = No substitute is planned.
no-substitutions-help = For a single lesson, open it in the calendar.
regular-teaches = { $name } teaches as usual
substitutes-need-instructors = A substitute needs a second instructor.
substitutes-need-instructors-help = Add one to the staff, or name one in a class.
substitute-in-the-past = This lesson has started, so only its record changes. No text is sent.
remove-substitute-help = A member who has not yet been texted about this substitute gets no text.
done-substitute_assigned = { $name } is assigned.
done-substitute_removed = The substitution by { $name } is removed.

## The preview

substitute-lesson-count = { $count ->
        [0] No lesson on the timetable changes instructor.
        [one] One lesson changes instructor.
       *[other] { $count } lessons change instructor.
    }
substitute-conflict-count = { $count ->
        [one] One lesson keeps its instructor. Give it another substitute, or cancel it.
       *[other] { $count } lessons keep their instructor. Give each another substitute, or cancel it.
    }
substitute-conflict-busy = Clash
substitute-conflict-away = Also away
substitute-booking-count = { $count } booked
substitute-texted = { $count ->
        [0] Nobody is texted.
        [one] One member gets a text.
       *[other] { $count } members get one text each.
    }
substitute-texted-not_live = No text is sent until you go live. Members to tell yourself: { $count }.
substitute-unreachable = These have no number, so tell them yourself: { $names }

## The timeline and the export

event-substitute_assigned = Substitute assigned
event-substitute_removed = Substitute removed
event-instructor_changed = Instructor changed
sent-instructor_changed = Text: instructor changed
column-regular_instructor = Regular instructor
