//! Seeded generators of hostile input for the public parsers. `PROPTEST_CASES` runs them longer.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rhaiform::fidelity::{Token, compare_html, compare_tokens};
use rhaiform::nebula::Endpoint;

const TEXT: &str = "[a<>\r\né😀\u{301}]{0,6}";

fn lines() -> impl Strategy<Value = Vec<Vec<Token>>> {
    let offset = || prop_oneof![8 => 0..12_usize, 1 => Just(usize::MAX), 1 => any::<usize>()];
    let parts = (
        offset(),
        offset(),
        TEXT,
        prop::collection::vec("[ab]?", 0..3),
        "#?[aAf]{0,8}",
        any::<u8>(),
    );
    let token = parts.prop_map(|(start, end, text, scopes, color, font_style)| Token {
        start,
        end,
        text,
        scopes,
        color,
        font_style,
    });
    prop::collection::vec(prop::collection::vec(token, 0..4), 0..3)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_record_is_read_or_refused_and_never_shown(
        port in "[-+]?[0-9]{0,6}|\\PC{0,3}",
        gap in "[ \t\r\n]{1,2}",
        token in "[0-9a-f]{31,33}|[0-9a-fé]{16,32}",
        rest in "( (?s:.){0,8})?",
    ) {
        let read = format!("{port}{gap}{token}{rest}").parse::<Endpoint>();
        let is_valid = port.trim().parse::<u16>().is_ok_and(|port| port > 0) && token.len() == 32 && token.is_ascii();
        prop_assert_eq!(read.is_ok(), is_valid);
        let shown = format!("{read:?}");
        prop_assert!(!shown.contains(&token));
    }

    #[test]
    fn tokens_with_any_offsets_compare(want in lines(), got in lines()) {
        prop_assert!(compare_tokens(&want, &want).is_empty());
        let differ = |a, b| !compare_tokens(a, b).is_empty();
        prop_assert_eq!(differ(&want, &got), differ(&got, &want));
    }

    #[test]
    fn html_differs_exactly_when_it_is_not_equal(start in "[a\né😀]{0,50}", want in TEXT, got in TEXT) {
        let (want, got) = (format!("{start}{want}{start}"), format!("{start}{got}{start}"));
        prop_assert_eq!(compare_html(&want, &got).is_some(), want != got);
    }
}
