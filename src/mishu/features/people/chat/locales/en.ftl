ability = The directory: managers, deputies, departments, emails and extensions
examples =
    Who is my manager?
    What's their extension?
    Who is in my department?

which-one = Several people have that name. Which one do you mean?
who = Who do you mean? Please give me a colleague's name.
no-such-name = The directory has nobody called “{ $name }”. Please give me their full name, English name or id.
found = From the directory:
not-held = The directory can't answer that. It has each colleague's department, manager, deputy, email, extension, English name and id.
members = { $department } has { $count ->
        [one] one person:
       *[other] { $count } people:
    }
other-members = Others in { $department }: { $count }
at-extension = { $count ->
        [0] The directory lists nobody at extension { $extension }.
       *[other] At extension { $extension }:
    }
related = { $whom }: { $names }
related-many = { $whom }: { $count } people
related-none = { $whom }: the directory lists nobody.
more = And { $count } more.
of-manager = { $subject }'s manager
of-deputy = { $subject }'s deputy
of-reports = { $subject }'s direct reports
of-covered = Those whom { $subject } covers for
of-colleagues = { $subject }'s department

email = Email
extension = Extension
department = Department
english_name = English name
id = Employee id
not-listed = not in the directory
