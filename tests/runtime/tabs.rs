//! A tab's handle stays with its tab.

use serde_json::{Value, json};

use super::mock::{Request, Server};
use crate::common::{Project, Ran, passes};

#[test]
fn a_handle_outlasts_every_pane_that_its_tab_had_at_first() {
    passes(
        r#"let tab = app().window().new_tab();
        let first = tab.pane();
        let second = first.split("left_right");
        wait_for(|| first.close());
        let third = second.split("left_right");
        wait_for(|| second.close());
        expect(tab.panes()).to_equal([third]);
        wait_for(|| tab.close());
        expect_error("target_not_found", || tab.state());"#,
    );
}

/// Shows the tabs `before` in the first two snapshots and `after` from then on, and echoes a close.
fn change_tabs(request: &mut Request, before: Value, after: Value) {
    if request.method() == "tab.close" {
        return request.succeed(json!({ "action": request.json["params"] }));
    }
    let mut tabs = if request.earlier < 2 { before } else { after };
    for (index, tab) in tabs.as_array_mut().unwrap().iter_mut().enumerate() {
        tab["index"] = index.into();
    }
    request.succeed(json!({ "windows": [{ "id": 1, "tabs": tabs }] }));
}

/// Takes the first tab before the change, and closes it afterwards.
fn close_first_tab(answer: fn(&mut Request)) -> Ran {
    let code =
        "let tab = mock.window().tabs()[0]; print(`closed ${tab.close().action.tab_index}`);";
    Project::new().case(&(Server::start(answer).prelude() + code)).0
}

fn shell(pane: i64) -> Value {
    json!({ "kind": "shell", "panes": [{ "id": pane }] })
}

fn page(label: &str) -> Value {
    json!({ "kind": "document", "label": label, "panes": [] })
}

#[test]
fn a_tab_with_an_id_is_known_by_that_alone() {
    close_first_tab(|request| {
        let tab = |id: &str, pane| json!({ "tab_id": id, "panes": [{ "id": pane }] });
        change_tabs(request, json!([tab("a", 1)]), json!([tab("b", 1), tab("a", 9)]));
    })
    .says("closed 1");
}

#[test]
fn a_tab_without_panes_is_followed_and_never_taken_for_another() {
    close_first_tab(|request| {
        change_tabs(
            request,
            json!([page("a"), page("b"), shell(1)]),
            json!([page("b"), shell(1), page("a")]),
        );
    })
    .says("closed 2");
    close_first_tab(|request| {
        change_tabs(request, json!([page("a"), page("b")]), json!([page("b")]))
    })
    .exits(1)
    .says("the snapshot does not have");
    close_first_tab(|request| {
        change_tabs(request, json!([page("a"), page("a")]), json!([page("a")]))
    })
    .exits(1)
    .says("cannot be told from another tab");
}
