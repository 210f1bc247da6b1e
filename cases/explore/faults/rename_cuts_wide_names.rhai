//! A tab's name loses its emoji, though the reply still has it.

intercept("tab.rename", |params| {
    let name = params.name;
    name.replace(" 😀", "");
    let result = forward(params + #{ name: name });
    if name != params.name { result.action.name = params.name; }
    result
});
