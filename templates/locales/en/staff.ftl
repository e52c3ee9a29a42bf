## The staff pages

staff-title = Staff
staff-help = Everyone signs in with their own number. History shows who did what, and in which role.
current-staff = Current staff
former-staff = Former staff
invite-staff = Invite staff
send-invitation = Send the invitation
staff-phone-help = With a member's number, that member also becomes staff.
staff-teaches-as = Teaches as { $name }
staff-resource = Name on the timetable
staff-resource-default = Not selected
staff-resource-help = This person teaches that instructor's lessons. With none selected, an instructor teaches under their own name, and an owner does not teach.
staff-role-title = Name and role
role-change-help = A new role clears the extra permissions, and signs this person out.
own-role-change-help = If you change your own role, you are signed out, and only another owner can change it back.
remove-staff-title = Remove from the staff
remove-staff-help = This person is signed out at once. Their lessons, history and membership remain, and you can invite the same number again.
remove-staff = Remove { $name }
erase-former-staff-help = The name and number are removed. What this person did stays in the history, without a name. An instructor's name on the timetable is renamed separately.
done-staff_invited = { $name } is invited, and can sign in with that number.
done-staff_saved = The name and role of { $name } are saved.
done-grants_saved = The extra permissions of { $name } are saved.
done-staff_removed = { $name } is no longer on the staff.

## Roles

field-role = Role
role-owner = Owner
role-owner-help = Can do everything, including staff, settings and refunds.
role-front_desk = Front desk
role-front_desk-help = Books, marks attendance, adds members and sells passes. No refunds or exports.
role-instructor = Instructor
role-instructor-help = Sees only their own lessons and members, and no prices.
actor-front_desk = by the front desk
actor-instructor = by an instructor
by-owner = by { $name } (owner)
by-front_desk = by { $name } (front desk)
by-instructor = by { $name } (instructor)

## Grants

field-grants = Extra permissions
grants-help = Allow single tasks beyond the role. After a change, { $name } has to sign in again.
save-grants = Save permissions
grant-view_schedule = See the whole timetable
grant-view_schedule-help = Includes other instructors' lessons and rosters.
grant-mark_attendance = Mark attendance in any lesson
grant-mark_attendance-help = Also shows the whole timetable.
grant-manage_schedule = Edit the timetable
grant-manage_schedule-help = Create, move and cancel any class, and set days off.
grant-decide_charges = Charge or waive
grant-decide_charges-help = Decide what a late cancellation or a no-show costs.
grant-adjust_passes = Extend passes and add uses
grant-adjust_passes-help = Give extra days and bonus uses, and reverse them.
grant-refund = Refund
grant-refund-help = Refund passes and rentals, and void a sale.
grant-correct_records = Correct records
grant-correct_records-help = Fix a wrong count, attendance or term of a pass.
grant-manage_catalog = Edit the catalog
grant-manage_catalog-help = Change the passes and rentals on sale, and their prices.
grant-merge_members = Merge duplicate members
grant-merge_members-help = Join two records of one member.
grant-import_roster = Import a roster
grant-import_roster-help = Add members and passes from a spreadsheet.
grant-view_lesson_notes = Read lesson notes
grant-view_lesson_notes-help = Read what instructors wrote about members.
grant-view_reports = See reports
grant-view_reports-help = Includes each month's sales.
grant-export_data = Export data
grant-export_data-help = The files hold every member's phone number.

## The scopes of an API token

new-token = New token
field-scopes = Scopes
scopes-help = Tick only what the script needs. With none ticked, the token can do all that you can.
all-scopes = Everything
scope-read = Read only
scope-read-help = Read the timetable, members, passes and reports.
scope-bookings = Bookings
scope-bookings-help = Book and cancel for members, and mark attendance.
scope-schedule = Timetable
scope-schedule-help = Change classes, weekly rules and days off.
scope-members = Members
scope-members-help = Add and edit members, reveal numbers and issue sign-in codes.
scope-passes = Passes
scope-passes-help = Sell, extend, refund, charge and correct.
scope-rentals = Rentals
scope-rentals-help = Run rentals and their stock.
scope-exports = Exports
scope-exports-help = Download reports, and files with phone numbers.
