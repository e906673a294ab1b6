//! What a command does to an object, in the terms of each language.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MqscVerb {
    Alter,
    Clear,
    Define,
    Delete,
    Display,
    Ping,
    Refresh,
    Reset,
    Resolve,
    Set,
    Start,
    Stop,
    End,
    /// A verb of the language that openmqi has no command for.
    Unsupported,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PcfVerb {
    Create,
    /// With the parameters that name the two objects.
    Copy {
        from: i32,
        to: i32,
    },
    Change,
    Delete,
    Clear,
    /// With the parameter that lists the attributes wanted.
    Inquire(i32),
    /// With the reply's lists of names and of their types.
    Names {
        list: i32,
        types: Option<i32>,
    },
    Set,
    Refresh,
    Start,
    Stop,
    Ping,
    Reset,
    Resolve,
}
