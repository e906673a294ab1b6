//! One request's connection to the server, and what its displays show as JSON.

use serde_json::{Map, Value as Json};

use openmqi_abi::{Failure, Reason};
use openmqi_admin::{Listing, Response, Value, mqsc};
use openmqi_client::Connection;
use openmqi_model::Padded;
use openmqi_protocol::{ClientDetails, Connect, Login};
use openmqi_runtime::directory::{Home, User};

pub(super) const APPLICATION: &str = "openmqi http";

/// An object's attributes, by their MQSC names.
pub(super) type Row = Map<String, Json>;

pub(super) enum Caller {
    Owner,
    /// Who gave its password earlier.
    User(String),
    /// With what the file of users holds for that name.
    Claiming(Login, Option<User>),
}

pub(super) struct Gateway {
    pub connection: Connection,
    /// `None` for the owner.
    pub user: Option<String>,
    /// What the password was checked against, if one was given.
    pub credentials: Option<User>,
}

impl Gateway {
    pub fn connect(home: &Home, caller: Caller) -> Result<Self, Failure> {
        let mut connect = Connect { application: Padded::new(APPLICATION), ..Connect::default() };
        let mut credentials = None;
        let user = match caller {
            Caller::Owner => None,
            Caller::User(user) => {
                Some(connect.client.insert(ClientDetails { user, ..Default::default() }).user.clone())
            }
            Caller::Claiming(login, stored) => {
                credentials = stored;
                Some(connect.login.insert(login).user.clone())
            }
        };
        Ok(Self { credentials, connection: Connection::to_server(home, connect)?, user })
    }

    pub fn takes_plain_passwords(home: &Home) -> Result<bool, Failure> {
        let shown = Self::connect(home, Caller::Owner)?.display("QMGR PLAINPWD")?;
        Ok(shown.iter().any(|row| row["PLAINPWD"] == "YES"))
    }

    /// Runs DISPLAY with these words, in which nothing may be a request's unchecked text. Finding nothing is no failure.
    pub fn display(&mut self, words: &str) -> Result<Vec<Row>, Failure> {
        let mut shown = Err(Reason::UNEXPECTED_ERROR.because(format!("DISPLAY {words} is not a command")));
        let execute = |command| {
            shown = self.connection.execute(command);
            Ok(Response::Done)
        };
        let _ = mqsc::run(format!("DISPLAY {words}").as_bytes(), std::io::sink(), &mqsc::Options::default(), execute);
        match shown {
            Ok(Response::Objects(listings)) => Ok(listings.iter().map(row_of).collect()),
            Err(failure) if !NOTHING_FOUND.contains(&failure.reason) => Err(failure),
            _ => Ok(Vec::new()),
        }
    }

    /// The same, for a part of an answer that is left out if the user may not see it.
    pub fn display_if_allowed(&mut self, words: &str) -> Result<Vec<Row>, Failure> {
        self.display(words).or_else(|it| if it.reason == Reason::NOT_AUTHORIZED { Ok(Vec::new()) } else { Err(it) })
    }
}

const NOTHING_FOUND: [Reason; 4] = [
    Reason::UNKNOWN_OBJECT_NAME,
    Reason::NO_SUBSCRIPTION,
    Reason::CF_CHL_STATUS_NOT_FOUND,
    Reason::CF_TOPIC_STRING_NOT_FOUND,
];

fn row_of(listing: &Listing) -> Row {
    let show = |(attribute, value): &(openmqi_admin::Attribute, Value)| {
        let json = match (value, attribute.show_value(value)) {
            (Value::Text(text), _) => text.as_str().into(),
            (Value::Texts(texts), _) => texts.clone().into(),
            (Value::Integer(number), word) if word == number.to_string() => (*number).into(),
            (_, words) => words.trim().into(),
        };
        (attribute.name().to_owned(), json)
    };
    listing.attributes.iter().map(show).collect()
}

pub(super) fn text<'a>(row: &'a Row, name: &str) -> &'a str {
    row.get(name).and_then(Json::as_str).unwrap_or_default()
}

/// A word such as UNCOM's NO counts as 0.
pub(super) fn number(row: &Row, name: &str) -> i64 {
    row.get(name).and_then(Json::as_i64).unwrap_or(0)
}
