//! `setmqaut` and `dspmqaut`: grant, revoke and show authority.

use clap::Args;

use super::{Exit, connect, status};
use openmqi_abi::{Failure, Reason};
use openmqi_admin::authority::{Authorities, AuthorityAction, ObjectType};
use openmqi_admin::{Attribute, Command, Response, Selection, Settings, Value};

const UNKNOWN_OBJECT: u8 = 133;

#[derive(Args)]
#[command(
    override_usage = "setmqaut [-m QM] -t TYPE [-n PROFILE] (-p USER | -g GROUP)... (+AUTHORITY | -AUTHORITY | -remove)..."
)]
pub struct SetmqautCommand {
    /// As in: -t queue -n 'APP.**' -g apps +put +get -browse
    #[arg(required = true, allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

#[derive(Args)]
#[command(override_usage = "dspmqaut [-m QM] -t TYPE [-n NAME] (-p USER | -g GROUP)")]
pub struct DspmqautCommand {
    /// As in: -t queue -n APP.IN -p alice
    #[arg(required = true, allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

/// The arguments of either command. clap cannot parse them, because `-get` is an authority and `-g` an option.
struct AuthorityArgs {
    queue_manager: Option<String>,
    object_type: ObjectType,
    profile: String,
    users: Vec<String>,
    groups: Vec<String>,
    /// Each authority starts with + or -.
    authorities: Vec<String>,
}

impl AuthorityArgs {
    fn read(words: Vec<String>) -> Result<Self, Exit> {
        let (mut queue_manager, mut type_name, mut profile) = (None, None, None);
        let (mut users, mut groups, mut authorities) = (Vec::new(), Vec::new(), Vec::new());
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let mut value = || words.next().ok_or_else(|| bad(format!("{word} needs a value")));
            let earlier = match &*word {
                "-m" => queue_manager.replace(value()?),
                "-t" => type_name.replace(value()?),
                "-n" => profile.replace(value()?),
                "-p" | "-u" | "-g" => {
                    (if word == "-g" { &mut groups } else { &mut users }).push(value()?);
                    None
                }
                "-s" => return Err(bad("installable authorization services (-s) are not supported")),
                _ if word.starts_with(['+', '-']) => {
                    authorities.push(word.clone());
                    None
                }
                _ => return Err(bad(format!("'{word}' is neither an option nor an authority with + or -"))),
            };
            if earlier.is_some() {
                return Err(bad(format!("{word} is repeated")));
            }
        }
        let object_type = type_name.as_deref().and_then(ObjectType::named);
        let object_type = object_type.ok_or_else(|| bad("-t needs a type of object, such as qmgr, queue or topic"))?;
        if profile.is_none() && object_type != ObjectType::QUEUE_MANAGER {
            return Err(bad("-n is needed"));
        }
        if users.is_empty() && groups.is_empty() {
            return Err(bad("-p or -g is needed"));
        }
        Ok(Self { queue_manager, object_type, profile: profile.unwrap_or_default(), users, groups, authorities })
    }

    fn execute(&self, action: AuthorityAction, mut settings: Settings) -> Result<Response, Exit> {
        settings.extend([
            (Attribute::name_of(action.kind()), self.profile.as_str().into()),
            (Attribute::AUTH_OBJTYPE, self.object_type.constant().into()),
            (Attribute::PRINCIPAL, Value::Texts(self.users.clone())),
            (Attribute::AUTH_GROUP, Value::Texts(self.groups.clone())),
        ]);
        let mut connection = connect(self.queue_manager.as_deref())??;
        let response = connection.execute(Command::Authority { action, settings, attributes: Selection::All });
        let _ = connection.disconnect();
        response.map_err(refused)
    }
}

impl SetmqautCommand {
    pub fn run(self) -> Result<(), Exit> {
        let words = AuthorityArgs::read(self.words)?;
        match &words.authorities[..] {
            [] => return Err(bad("name an authority to grant with +, or to revoke with -")),
            [only] if only == "-remove" => {
                words.execute(AuthorityAction::Delete { ignore_missing: false }, Vec::new())?
            }
            changes => words.execute(AuthorityAction::Set, net_change(changes, words.object_type).map_err(refused)?)?,
        };
        println!("The setmqaut command completed successfully.");
        Ok(())
    }
}

/// Returns the authorities to add and to remove. A later word overrides an earlier one.
fn net_change(words: &[String], object_type: ObjectType) -> Result<Settings, Failure> {
    let (mut added, mut removed) = (Authorities::empty(), Authorities::empty());
    for word in words {
        let named = Authorities::of_word(&word[1..], object_type)?;
        added.set(named, word.starts_with('+'));
        removed.set(named, word.starts_with('-'));
    }
    Ok(vec![(Attribute::AUTHADD, added.to_list()), (Attribute::AUTHRMV, removed.to_list())])
}

impl DspmqautCommand {
    pub fn run(self) -> Result<(), Exit> {
        let mut words = AuthorityArgs::read(self.words)?;
        let entity = match (&words.users[..], &words.groups[..], &words.authorities[..]) {
            ([one], [], []) | ([], [one], []) => one.clone(),
            _ => return Err(bad("dspmqaut takes one -p or one -g, and no authorities")),
        };
        if !words.users.is_empty() {
            words.groups = system_groups(&entity);
        }
        let Response::Objects(listings) = words.execute(AuthorityAction::DisplayEntity, Vec::new())? else {
            return Err(Exit::new(status::UNEXPECTED, "openmqi: the queue manager showed nothing"));
        };
        let object =
            if words.profile.is_empty() { words.queue_manager.as_deref().unwrap_or("self") } else { &words.profile };
        println!("Entity {entity} has the following authorizations for object {object}:");
        let list = listings.iter().flat_map(|listing| &listing.attributes).find(|shown| shown.0 == Attribute::AUTHLIST);
        Authorities::listed(list.map(|shown| &shown.1)).words().for_each(|word| println!("\t{word}"));
        Ok(())
    }
}

/// The groups that this machine gives a user. Root's programs are let in as administrators, as if it were in mqm.
pub(super) fn system_groups(user: &str) -> Vec<String> {
    let Some(uid) = openmqi_system::uid_of(user) else { return Vec::new() };
    openmqi_system::group_names(uid).into_iter().chain((uid == 0).then(|| "mqm".to_owned())).collect()
}

fn refused(failure: Failure) -> Exit {
    match failure.reason {
        Reason::UNKNOWN_OBJECT_NAME => Exit::new(UNKNOWN_OBJECT, format!("openmqi: {}", failure.cause)),
        Reason::NOT_AUTHORIZED | Reason::CONNECTION_BROKEN => failure.into(),
        _ => bad(failure.cause),
    }
}

fn bad(cause: impl std::fmt::Display) -> Exit {
    Exit::new(status::BAD_ARGUMENTS, format!("openmqi: {cause}"))
}
