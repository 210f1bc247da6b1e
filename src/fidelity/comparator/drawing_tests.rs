//! How the differences that the comparator finds are drawn.

use proptest::prelude::*;

use super::{compare_html, compare_tokens};
use crate::data::tokens::testing::line;
use crate::support::testing::seeded;

#[test]
fn the_mark_sits_under_its_token_after_wide_characters() {
    let want = [vec![], line(&["\t漢é\x1b = ", "字x", ";"])];
    let mut got = want.clone();
    got[1][1].font_style = 3;
    let expected = r#"line 2: StyleMismatch, which points at the theme resolver
    |
  2 |     漢é␛ = 字x;
    |            ^^^
  expected 10..14 "字x" #000000 ["source.demo"]
  actual   10..14 "字x" #000000 italic bold ["source.demo"]"#;
    assert_eq!(compare_tokens(&want, &got)[0].to_string(), expected);
}

#[test]
fn an_html_mismatch_shows_both_sides() {
    let expected = "line 1: HTMLMismatch, which points at the renderer\n  from byte 1\n  \
            expected \"<b>\"\n  actual   \"<i>\"";
    assert_eq!(compare_html("<b>", "<i>").unwrap().to_string(), expected);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_renders_without_control_characters(texts in prop::array::uniform3("[a\t\r\x1b\u{85}\u{200b}\u{301}😀]{0,3}")) {
        let want = [line(&texts.each_ref().map(String::as_str))];
        for diff in compare_tokens(&want, &[line(&[])]) {
            prop_assert!(diff.to_string().chars().all(|c| c == '\n' || !c.is_control()));
        }
    }
}
