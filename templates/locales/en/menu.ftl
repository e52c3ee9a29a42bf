## The staff's menu. `KEY-about` describes an item on a phone.

menu = Menu
menu-daily = Schedule
menu-records = Reports and data
menu-studio = Studio
menu-home = Home
menu-calendar = Calendar
menu-calendar-about = Every lesson in the studio
menu-teaching = My lessons
menu-teaching-about = The lessons and members that you teach
menu-teaching-week = Week
menu-teaching-members = My members
menu-substitutes = Substitutes
menu-substitutes-about = Have another instructor cover lessons
menu-categories = Categories
menu-categories-about = Which lessons each pass pays for
menu-staff = Staff
menu-staff-about = Owners, the front desk, instructors and permissions
book-lesson-about = A private lesson with one of your members
rentals-about = Requests and returns of lockers and rooms
find-member = Search members
find-member-hint = Name or last 4 digits
