//! A name loses its characters beyond the Basic Multilingual Plane, though the reply has them.

intercept("tab.rename", |params| {
    let name = params.name;
    name.replace(" 😀", "");
    let result = forward(params + #{ name: name });
    if name != params.name { result.action.name = params.name; }
    result
});
