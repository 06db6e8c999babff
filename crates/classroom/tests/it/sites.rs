//! Each site's download, in each of its modes, must bring every mark to its own student's row.

use gridfront_classroom::Roster;
use gridfront_classroom::import::Options;

use crate::teacher::{Teacher, assert_returns, earning, files, scale};

/// A roster with `=mark` in each row where its mark belongs, and what must come back.
#[track_caller]
fn assert_marks(sent: &[(&str, &str)], table: &str) -> Teacher {
    let mut pieces = table.split('=');
    let start = pieces.next().unwrap().to_owned();
    let roster =
        pieces.fold(start, |roster, rest| roster + rest.trim_start_matches(char::is_numeric));
    assert_returns(sent, &roster, &table.replace('=', ""))
}

fn refusal(sent: &[&str], roster: &str) -> String {
    let teacher = Teacher::new();
    let options = Options { roster: Some(Roster::parse(roster).unwrap()), ..Options::default() };
    let refusal = teacher.import_with(&files(sent), &options).unwrap_err();
    assert!(!teacher.path("bots").exists());
    refusal
}

#[test]
fn a_moodle_team_s_number_is_not_a_participant_s() {
    let sent = [
        ("Red_42_assignsubmission_file/bot.py", "70"),
        ("Team 1.1_41_assignsubmission_file/bot.py", "80"),
        ("Team 11_43_assignsubmission_file_bot.py", "85"),
        ("Default group_assignsubmission_file/bot.py", "90"),
    ];
    assert_marks(
        &sent,
        "Identifier,Full name,Status,Group,Grade\nParticipant 41,Ana Ruiz,,Red,=70\n\
         Participant 42,Wei Li,,Team 11,=85\nParticipant 43,Omar Nair,,Red,=70\n\
         Participant 44,Zoë Sato,,Default group,=90\nParticipant 45,Bo Ek,,Team 1.1,=80\n\
         Participant 46,Al Ng,,Blue,=0\n",
    );
    assert_marks(
        &sent[..1],
        "Identifier,Status,Group,Grade\nParticipant 41,,Red,=70\nParticipant 42,,Blue,=0\n",
    );
    let no_groups = "Identifier,Full name\nParticipant 42,Wei Li";
    assert!(refusal(&[sent[0].0], no_groups).contains("no hand-in from Moodle matches anyone"));
}

#[test]
fn moodle_s_blind_marking_goes_by_number_in_any_language() {
    assert_marks(
        &[
            ("Teilnehmerin_8_assignsubmission_file/bot.py", "70"),
            ("Teilnehmerin_7_assignsubmission_file/bot.py", "80"),
        ],
        "ID,Status,Bewertung\nTeilnehmer/in7,,=80\nTeilnehmer/in8,,=70\n",
    );
    assert_marks(
        &[("Иван Петров_8_assignsubmission_file/bot.py", "70")],
        "Идентификатор,Полное имя,Статус,Оценка,Максимальная оценка\nУчастник8,Иван Петров,Ответ - ,=70,\"100,00\"\n",
    );
}

#[test]
fn one_name_in_another_script_does_not_outweigh_a_participant_s_number() {
    assert_marks(
        &[
            ("Ana Ruiz_1_assignsubmission_file/bot.py", "70"),
            ("Bo Ek_2_assignsubmission_file/bot.py", "80"),
            ("Wei Li_3_assignsubmission_file/bot.py", "90"),
        ],
        "Identifier,Full name,Grade\nParticipant 1,Ana Ruiz,=70\nParticipant 2,Bo Ek,=80\nParticipant 3,李伟,=90\n",
    );
}

#[test]
fn numbers_of_different_series_are_not_matched() {
    for sent in [
        [
            ("Ana Ruiz_2_assignsubmission_file/bot.py", "70"),
            ("Bob Ek_3_assignsubmission_file/bot.py", "80"),
        ],
        [("ruizana_2_9001_bot.py", "70"), ("ekbob_3_9002_bot.py", "80")],
        [
            ("2-55 - Ana Ruiz - Sep 2, 2026 926 PM/bot.py", "70"),
            ("3-55 - Bob Ek - Sep 2, 2026 926 PM/bot.py", "80"),
        ],
    ] {
        let teacher = Teacher::new();
        let report = teacher.import(&earning(&sent), "Name,ID\nAna Ruiz,1\nWei Li,2\nOmar Nair,3");
        assert_eq!(report.missing, ["Wei Li (2)", "Omar Nair (3)"]);
    }
    let other_worksheet = "Identifier,Full name\nParticipant 7,Ana Ruiz";
    assert!(
        refusal(&["Ana Ruiz_2_assignsubmission_file/bot.py"], other_worksheet)
            .contains("this assignment's")
    );
}

#[test]
fn a_canvas_group_s_name_may_have_digits() {
    let sent = [
        ("team_1_4101_90001_bot.py", "70"),
        ("team_2_LATE_4103_90002_bot.py", "80"),
        ("7_4104_90003_bot.py", "85"),
        ("ekbo_4105_90004_260123456_notes.txt", ""),
        ("ekbo_4105_90005_bot.py", "90"),
    ];
    assert_returns(
        &sent,
        "Student,ID,Section,Bot (7),Group\nA,4101,x,,Team_1\nB,4102,x,,Team_1\nC,4103,x,,Team_2\nD,4104,x,,7\n\"Ek, Bo\",4105,x,,\n",
        "Student,ID,Section,Bot (7)\nA,4101,x,70\nB,4102,x,70\nC,4103,x,80\nD,4104,x,85\n\"Ek, Bo\",4105,x,90\n",
    );
    let teacher = Teacher::new();
    teacher.import(&earning(&sent), "");
    assert_eq!(
        teacher.bots(),
        ["7/bot.py", "ekbo/260123456_notes.txt", "ekbo/bot.py", "team_1/bot.py", "team_2/bot.py"]
    );
}

#[test]
fn nobody_gets_0_while_a_hand_in_may_be_theirs() {
    assert_marks(
        &[("owls_4101_90001_bot.py", "70")],
        "Student,ID,Section,Bot (7)\n\"Ruiz, Ana\",4101,x,=70\n\"Li, Wei\",4102,x,\n",
    );
    assert_marks(
        &[
            ("Ana Ruiz_1_assignsubmission_file/bot.py", "70"),
            ("Bob Smith_2_assignsubmission_file/bot.py", "80"),
        ],
        "Name,Grade\nAna Ruiz,=70\nRobert Smith,\nWei Li,=0\n",
    );
}

#[test]
fn canvas_s_anonymous_hand_ins_are_told_apart() {
    let sent = ["anon_Qx7Lp_901_main.py", "anon_Qx7Lp_902_help.py", "LATE_anon_12345_903_main.py"];
    let teacher = Teacher::new();
    let report = teacher.import(&files(&sent), "");
    assert_eq!(teacher.bots(), ["anon_12345/main.py", "anon_Qx7Lp/help.py", "anon_Qx7Lp/main.py"]);
    assert_eq!(report.lines[0].notes, ["late"]);
    assert!(refusal(&sent, "Student,ID,Section\nAna,12345,x").contains("anonymous"));
}

#[test]
fn a_number_that_a_student_put_in_a_name_stays() {
    let teacher = Teacher::new();
    let sent = [
        ("li_7_11_bot-1.py", "open('book-3.txt')"),
        ("li_7_12_w-1.txt", ""),
        ("li_7_13_w-2.txt", ""),
        ("li_7_14_book-3.txt", ""),
    ];
    teacher.import(&earning(&sent), "");
    assert_eq!(teacher.bots(), ["li/book-3.txt", "li/bot.py", "li/w-1.txt", "li/w-2.txt"]);
}

const BRIGHTSPACE: &str = "OrgDefinedId,Last Name,First Name,Bot Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\n";

#[test]
fn brightspace_s_last_attempt_counts() {
    assert_marks(
        &[
            ("index.html", ""),
            ("31-55 - Ana Ruiz - Sep 30, 2026 926 PM/bot.py", "10"),
            ("31-55 - Ana Ruiz - Oct 1, 2026 1205 AM/bot.py", "20"),
            ("31-55 - Ana Ruiz - Oct 1, 2026 905 AM/bot.py", "70"),
            ("32-55 - Wei Li- Oct 1, 2026 905 AM - bot.py", "80"),
            ("32-55 - Wei Li- Oct 1, 2026 905 AM - my - notes.txt", ""),
            ("33-55 - Bo Ek - Oct 1, 2026 905 AM - bot.py", "90"),
            ("33-55 - Bo Ek - Oct 2, 2026 905 AM - report.pdf", ""),
        ],
        &format!("{BRIGHTSPACE}#32,Ruiz,Ana,=70,#\n#31,Li,Wei,=80,#\n#33,Ek,Bo,,#\n"),
    );
}

#[test]
fn the_teacher_settles_namesakes_in_a_column_that_does_not_go_back() {
    let sent = [
        ("31-55 - Wei Li - Oct 1, 2026 905 AM/bot.py", "70"),
        ("32-55 - Wei Li - Oct 1, 2026 905 AM/bot.py", "80"),
    ];
    assert_marks(&sent, &format!("{BRIGHTSPACE}#6,Li,Wei,,#\n#7,Li,Wei,,#\n"));
    let settled = format!("Hand-in,{BRIGHTSPACE}32,#6,Li,Wei,,#\n31,#7,Li,Wei,,#\n");
    assert_returns(&sent, &settled, &format!("{BRIGHTSPACE}#6,Li,Wei,80,#\n#7,Li,Wei,70,#\n"));
}

#[test]
fn a_brightspace_group_is_found_under_its_category() {
    assert_marks(
        &[("9-55 - Group 2 - Ana Ruiz - Oct 1, 2026 905 AM/bot.py", "70")],
        "Username,Last Name,First Name,Lab Groups,Bot Points Grade,End-of-Line Indicator\n\
         #aruiz,Ruiz,Ana,Group 2,=70,#\n#wli,Li,Wei,Group 2,=70,#\n#bek,Ek,Bo,Group 1,=0,#\n",
    );
}

#[test]
fn blackboard_s_titles_and_user_names_may_have_underscores() {
    let receipt = "Name: Ana Ruiz (a_ruiz)\nAssignment: Lab_3\n\nFiles:\n\tOriginal filename: my #1.txt\n\tFilename: Lab_3_a_ruiz_attempt_2026-02-01-09-00-00_my 231.txt\n";
    let sent = [
        ("Lab_3_a_ruiz_attempt_2026-01-30-11-00-00_bot.py", "10"),
        ("Lab_3_a_ruiz_attempt_2026-02-01-09-00-00_bot.py", "70"),
        ("Lab_3_a_ruiz_attempt_2026-02-01-09-00-00_my 231.txt", ""),
        ("Lab_3_a_ruiz_attempt_2026-02-01-09-00-00.txt", receipt),
        ("Lab_3_ruiz_attempt_2026-01-30-11-00-00_bot.py", "80"),
    ];
    let headings = "Username,Lab_2 [Total Pts: 100 Score] |4,Lab_3 [Total Pts: 100 Score] |5";
    let teacher = assert_marks(&sent, &format!("{headings}\nruiz,,=80\na_ruiz,,=70\n"));
    assert_eq!(teacher.bots(), ["Ana Ruiz/bot.py", "Ana Ruiz/my #1.txt", "ruiz/bot.py"]);
    assert_marks(&sent[..4], &format!("{headings}\nruiz,,=0\na_ruiz,,=70\n"));
}

#[test]
fn gradescope_s_submitters_are_found_by_address_or_number() {
    let metadata = "---\nsubmission_7:\n  :submitters:\n  - :name: Ana Ruiz\n    :sid: '0041'\n    :email: ana@home.org\n  \
        - :name: W. Li\n    :sid:\n    :email: WLi@x.edu\n  :created_at: 2026-01-02 10:00:00.000000000 Z\n...\n\
        submission_9:\n  :submitters:\n  - :name: Bo Ek\n    :email: bek@x.edu\n  :created_at: 2026-01-02 10:00:00.000000000 Z\n\
        submission_41:\n  :submitters:\n  - :name: Bo Ek\n    :email: bek@x.edu\n  :created_at: 2026-01-01 10:00:00.000000000 Z\n";
    let sent = [
        ("assignment_1_export/submission_metadata.yml", metadata),
        ("assignment_1_export/submission_7/bot.py", "70"),
        ("assignment_1_export/submission_9/bot.py", "80"),
        ("assignment_1_export/submission_41/bot.py", "10"),
    ];
    assert_marks(
        &sent,
        "Student,ID,SIS User ID,SIS Login ID,Section,Bot (7)\n\"Ruiz, Ana\",9,0041,ar,x,=70\n\
         \"Li, Wei\",7,42,wli@x.edu,x,=70\n\"Ek, Bo\",41,43,bek@x.edu,x,=80\n",
    );
    assert!(refusal(&[sent[0].0, sent[1].0], "Name\nA").contains("names no submitters"));
}

#[test]
fn any_name_with_a_user_name_or_an_address_in_it_finds_its_student() {
    assert_marks(
        &[
            ("hw3/wli@x.edu_9_handin/bot.py", "10"),
            ("hw3/wli@x.edu_10_handin/bot.py", "70"),
            ("hw3/Ruiz, Ana(a.ruiz)/bot.py", "80"),
            ("hw3/lab3_ana_2026_03_01_bot.py", "90"),
            ("hw3/lab3_ana_2026_03_01_notes.txt", ""),
            ("hw3/lab3_bek_2026_03_01_bot.py", "95"),
            ("hw3/ana.other@y.org_1_handin/bot.py", "10"),
        ],
        "Name,Username,Email,Grade\nWei Li,li7,wli@x.edu,=70\nAna Ruiz,a.ruiz,,=80\nAna Sato,ana,,=90\nBo Ek,bek,,=95\n",
    );
}

#[test]
fn a_clone_s_student_is_called_as_on_the_roster() {
    let teacher = Teacher::new();
    let sent = earning(&[("ships-zx81/.git/HEAD", ""), ("ships-zx81/bot.py", "70")]);
    teacher
        .import(&sent, "identifier,github_username,github_id,name\nAna Ruiz,zx81,901,Sea Monster");
    teacher.hand_back(scale(), None);
    assert!(teacher.read("out/gradebook.csv").contains("\nAna Ruiz,Ana Ruiz,zx81,70,Ana Ruiz,"));
}
