//! `dmpmqcfg`: a queue manager's configuration, as MQSC on standard output.

use std::io::{self, Write};

use clap::{Args, ValueEnum};

use super::{Exit, connect, note, status};
use openmqi_admin::authority::ObjectType;
use openmqi_admin::mqsc::{self, ConfigurationDump};
use openmqi_admin::{Kind, NamePattern};

#[derive(Args)]
pub struct DmpmqcfgCommand {
    /// The default queue manager if left out
    #[arg(short = 'm', value_name = "QM")]
    queue_manager: Option<String>,
    /// Write every attribute, and not only those that differ from their defaults
    #[arg(short = 'a')]
    all_attributes: bool,
    /// Only objects of this type, such as qmgr, queue, qlocal, topic or sub
    #[arg(short = 't', value_name = "TYPE", default_value = "all")]
    object_type: String,
    /// Only objects with this name, which may end in *
    #[arg(short = 'n', default_value = "*")]
    name: String,
    /// Objects, durable subscriptions, channel authentication rules, authority records or all of them
    #[arg(short = 'x', default_value = "all", ignore_case = true)]
    export: Export,
    /// A line for each attribute, or for each object
    #[arg(short = 'o', default_value = "mqsc", ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Export {
    Object,
    Sub,
    Authrec,
    Chlauth,
    All,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Mqsc,
    #[value(name = "1line")]
    OneLine,
}

impl DmpmqcfgCommand {
    pub fn run(self) -> Result<(), Exit> {
        let dump = ConfigurationDump {
            kinds: self.kinds()?,
            names: NamePattern::new(&self.name).map_err(|failure| bad(&failure.cause))?,
            all_attributes: self.all_attributes,
            one_line: self.format == Format::OneLine,
        };
        let mut connection = connect(self.queue_manager.as_deref())??;
        let mut dumped = dump.run(|command| connection.execute(command))?;
        if self.wants_authority() {
            dumped.script += &mqsc::dump_authority(&dump.names, self.authority_type(), |it| connection.execute(it))?;
        }
        let _ = connection.disconnect();
        let failed = |cause: String| Exit::new(status::FAILED, format!("dmpmqcfg: {cause}"));
        io::stdout().write_all(dumped.script.as_bytes()).map_err(|error| failed(format!("cannot write: {error}")))?;
        dumped.warnings.iter().for_each(|warning| note(format_args!("dmpmqcfg: warning: {warning}")));
        Ok(())
    }

    /// Records follow the objects that they name, so a dump of one type of queue has none.
    fn wants_authority(&self) -> bool {
        let is_whole_type = self.authority_type().is_some() || self.object_type.eq_ignore_ascii_case("all");
        self.export == Export::Authrec || self.export == Export::All && is_whole_type
    }

    fn authority_type(&self) -> Option<ObjectType> {
        ObjectType::named(&self.object_type)
    }

    fn kinds(&self) -> Result<Vec<Kind>, Exit> {
        if self.export == Export::Authrec {
            let is_known = self.authority_type().is_some() || self.object_type.eq_ignore_ascii_case("all");
            return if is_known { Ok(Vec::new()) } else { Err(bad("with -x authrec, -t takes a type of setmqaut's")) };
        }
        let mut kinds = mqsc::configurable_kinds();
        if !self.object_type.eq_ignore_ascii_case("all") {
            let known: Vec<_> = kinds.iter().map(|kind| kind.keyword().to_lowercase()).collect();
            let named = mqsc::kinds_named(&self.object_type);
            kinds.retain(|&kind| named.is_some_and(|named| named.contains(kind)));
            if kinds.is_empty() {
                return Err(bad(&format!("-t takes all, queue, {}; not {}", known.join(", "), self.object_type)));
            }
        }
        let export_of = |kind| match kind {
            Kind::Subscription => Export::Sub,
            Kind::ChannelRule => Export::Chlauth,
            _ => Export::Object,
        };
        kinds.retain(|&kind| [Export::All, export_of(kind)].contains(&self.export));
        if kinds.is_empty() { Err(bad("-t and -x have no type of object in common")) } else { Ok(kinds) }
    }
}

fn bad(cause: &str) -> Exit {
    Exit::new(status::BAD_ARGUMENTS, format!("dmpmqcfg: {cause}"))
}
