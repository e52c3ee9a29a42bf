## The assigned instructor

assigned-instructor = Instructor
no-assigned-instructor = Unassigned
column-assigned_instructor = Assigned instructor
event-instructor_assigned = Instructor assigned
event-instructor_unassigned = Instructor unassigned
member-instructor = Instructor: { $name }

## The table

member-status = Member status
member-status-current = Current
member-status-ending = Ending soon
member-status-on_hold = On hold
member-status-no_pass = No pass
member-status-expired = Expired
member-status-inactive = Inactive
member-status-all = All
member-status-count = { $status }: { $count }
member-search-count = Matches for “{ $q }”: { $count }
member-column-name = Name
member-column-phone = Phone
member-column-pass = Pass
member-column-uses_left = Uses left
member-column-ends_on = End date
member-column-last_visit = Last visit
member-column-instructor = Instructor
member-column-uses_owed = Uses owed
use-count = { $count }
member-filters = Filter and sort
any-instructor-filter = Any instructor
any-pass-filter = Any pass
any-absence-filter = Any last visit
field-absent_days = Days absent
absent-for-days = Absent { $count }+ days
member-sort = Sort by
member-order = Sort order
member-order-asc = Ascending
member-order-desc = Descending
sorted-by-column = Sort: { $column }
apply-member-filters = Apply
clear-member-filters = Clear filters
no-matching-members = No member matches
no-matching-members-help = Try fewer letters, or other filters.
show-all-members = Show all members
no-current-members = No current members
member-page-range = { $first }–{ $last } of { $count }
first-member-page = First
next-member-page = Next

## Bulk actions

field-members = Selected members
selected-members = Selected
select-all-members = Select all { $count }
all-members-selected = All { $count } that match
clear-selection = Clear the selection
bulk-subtitle = { $count ->
    [1] { $name }
   *[other] { $count } members, starting with { $name }
}
none-selected = No member is selected
none-selected-help = In the member list, tick the box beside each name.
too-many-selected = At most { $max } members can be selected
too-many-selected-help = Use the filters to take them in parts.
back-to-member-table = Back to the members
bulk-extend = Extend passes
bulk-extend-help = Each of their passes that has started and not ended is extended.
bulk-extend-summary = { $count ->
    [1] 1 pass gets
   *[other] { $count } passes get
} a new end date.
bulk-extend-skipped = Left out, with no pass to extend ({ $count }): { $names }
recent-bulk-extensions = Recent bulk extensions
bulk-extension-summary = { $count ->
    [1] 1 pass
   *[other] { $count } passes
}, by { $days ->
    [1] 1 day
   *[other] { $days } days
}
bulk-extension-reversed = { $count } undone
bulk-assign = Assign instructor
bulk-assign-help = Only the assigned instructor changes. Bookings stay as they are.
bulk-assign-summary = The instructor changes for { $count ->
    [1] 1 member.
   *[other] { $count } members.
}
bulk-export = Export
download-as-format = Download { $format }
done-bulk_extended = { $count ->
    [1] The pass of { $name } is extended.
   *[other] { $count } passes are extended, starting with that of { $name }.
} Days added: { $days }.
done-bulk_extension_undone = The extension of { $count ->
    [1] 1 pass
   *[other] { $count } passes
} is undone.
done-bulk_extension_kept = Extensions undone: { $reversed_count }. { $count ->
    [1] The pass of { $name } keeps its extension, since it pays
   *[other] { $count } passes, starting with that of { $name }, keep theirs, since they pay
} for a booking on an added day. You can undo that on the pass’s page.
done-instructor_assigned = { $instructor } is now the instructor of { $count ->
    [1] { $name }.
   *[other] { $count } members, starting with { $name }.
}
done-instructor_unassigned = No instructor is now assigned to { $count ->
    [1] { $name }.
   *[other] { $count } members, starting with { $name }.
}

## A member's page

member-asked-erasure = Asked to be erased
member-owes-uses = Uses owed: { $count }. Charge or waive them.
member-no-shows = No-shows
member-other-incidents = Late cancellations { $late } · exceptions { $exceptions }
ended-passes = Ended passes ({ $count })
member-has-no-bookings = No bookings, and on no waitlist.
staff-account-protected = This member is also staff, so only an owner can change the name or the number.
