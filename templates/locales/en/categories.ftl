## Lesson categories

categories = Lesson categories
categories-help = A pass can be limited to some categories, such as 6:1 or duet.
categories-group = Group classes
categories-private = Private lessons
categories-retired = No longer used
categories-next-step = Choose a category on each class and private lesson first, and then on the passes.
no-categories = No categories yet
no-categories-help = Without them, a group pass pays for any class, and a private pass for any private lesson.
add-category = Add a category
category-example = 6:1, duet, trial
category-kind = Kind of lesson
category-retire = Stop using
category-retire-hint = If you stop using it, the classes and passes that have it keep it.
category-restore = Use again
done-category_added = { $name } is added.
done-category_saved = { $name } is saved.
done-category_retired = { $name } is no longer offered in forms.
done-category_restored = { $name } can be chosen again.
no-category = None
field-category_id = Category
hint-category_id = A pass that is limited to other categories does not pay for it.
field-category_ids = Only these categories
hint-category_ids = Tick none to allow every category.
categories-only = only
coverage-any = Any lesson
coverage-group = Any group class
coverage-private = Any private lesson
pass-mismatch = Your pass ({ $passes }) is for other lessons, so it does not pay for this one. Please ask the studio.
pass-mismatch-category = Your pass ({ $passes }) does not pay for { $category } classes. Please ask the studio.
edit-field-category = Category
conflict-category = the pass is not for this category; the booking and its charge stay
column-category = Category
column-categories = Categories

## Minimum head count

field-min_head_count = Minimum head count
hint-min_head_count = A class with fewer members is cancelled, their uses are returned, and they get a text. A full class is never cancelled. Empty turns it off.
field-head_count_hours = Count heads this many hours before a class
hint-head_count_hours = Each class is checked once. A class whose check has passed, or is within the next hour, takes place.
class-min-head-count = Minimum head count
class-min-head-count-hint = Empty uses the studio's { $count }, checked { $hours } hours before. With 0 the class always takes place.
edit-field-min_head_count = Minimum head count
edit-value-studio-minimum = the studio's
head-count-rule = { $count ->
    [1] This class is cancelled if nobody is booked at { $when }.
   *[other] This class is cancelled if fewer than { $count } members are booked at { $when }. Your use is then returned, and you get a text.
}
class-at-risk = Below minimum
classes-at-risk = Classes below their minimum
class-at-risk-detail = It is cancelled at { $when } unless it has { $count } booked by then.
class-booked-count = { $count } booked
keep-class = Hold it anyway
done-class_exempted = { $name } takes place with any head count. To undo this, clear its minimum in Edit class.
class-missed-minimum = This class is cancelled, because too few members booked it.
reason-missed-minimum = Too few members booked
