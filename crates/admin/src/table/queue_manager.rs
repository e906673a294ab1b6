//! The attributes that only the queue manager has.

use super::channel;
use super::prelude::*;

attributes! {
    from channel::END;

    // Identity and history.
    QMNAME = MQCA_Q_MGR_NAME: name(Kinds::of(&[QueueManager, QueueManagerStatus, PubSubStatus])).read_only(),
        name(Kinds::of(&[ClientChannel])).stored();
    QMID = MQCA_Q_MGR_IDENTIFIER: text(QMGR, MQ_Q_MGR_IDENTIFIER_LENGTH).read_only();
    QMGR_DESCR as "DESCR" = MQCA_Q_MGR_DESC: text(QMGR, MQ_Q_MGR_DESC_LENGTH).stored();

    // The queue manager's limits and capabilities.
    DEADQ = MQCA_DEAD_LETTER_Q_NAME: name(QMGR);
    DEFXMITQ = MQCA_DEF_XMIT_Q_NAME: name(QMGR);
    MAXHANDS = MQIA_MAX_HANDLES: number(QMGR, 0, MAX, 256);
    MAXUMSGS = MQIA_MAX_UNCOMMITTED_MSGS: number(QMGR, 1, MAX, 10_000);
    MAXMEM = OPENMQI_MAX_MEMORY: number_or(QMGR, 1, MAX, &[("AUTO", 0)], 0);
    MAXPROPL = MQIA_MAX_PROPERTIES_LENGTH:
        number_or(QMGR, 0, 100 * MEBIBYTE, &[("NOLIMIT", MQPROP_UNRESTRICTED_LENGTH)], MQPROP_UNRESTRICTED_LENGTH)
            .needs("limits on the size of properties");
    MARKINT = MQIA_MSG_MARK_BROWSE_INTERVAL:
        number_or(QMGR, 0, MAX, &[("NOLIMIT", MQMMBI_UNLIMITED)], 5000);
    CCSID = MQIA_CODED_CHAR_SET_ID: number(QMGR, 1, 65_535, 1208);
    DEFSYNCP = OPENMQI_DEFAULT_SYNCPOINT: choice(QMGR, NO_OR_YES);
    LANES = OPENMQI_LANES: choice(QMGR, &[("YES", 1), ("NO", 0)]);
    MAXPRTY = MQIA_MAX_PRIORITY: fixed_number(QMGR, 9);
    CMDLEVEL = MQIA_COMMAND_LEVEL: fixed_number(QMGR, 940);
    VERSION = MQCA_VERSION: fixed_text(QMGR, MQ_VERSION_LENGTH, "09040000");
    PLATFORM = MQIA_PLATFORM: choice(QMGR, &[("UNIX", MQPL_UNIX)]).read_only();
    COMMANDQ = MQCA_COMMAND_INPUT_Q_NAME: fixed_text(QMGR, MQ_Q_NAME_LENGTH, "SYSTEM.ADMIN.COMMAND.QUEUE");
    SYNCPT = MQIA_SYNCPOINT: flag(QMGR, true).read_only();
    ADVCAP = MQIA_ADVANCED_CAPABILITY: choice(QMGR, &[("DISABLED", MQCAP_NOT_SUPPORTED)]).read_only();
    AMQPCAP = MQIA_AMQP_CAPABILITY: choice(QMGR, &[("NO", MQCAP_NOT_SUPPORTED)]).read_only();
    SPLCAP = MQIA_PROT_POLICY_CAPABILITY: choice(QMGR, &[("DISABLED", MQCAP_NOT_SUPPORTED)]).read_only();
    XRCAP = MQIA_XR_CAPABILITY: choice(QMGR, &[("NO", MQCAP_NOT_SUPPORTED)]).read_only();
    SCMDSERV = MQIA_CMD_SERVER_CONTROL: choice(QMGR, SERVICE_CONTROLS).needs("a command server that is started by hand");

    // Triggering.
    TRIGINT = MQIA_TRIGGER_INTERVAL: number(QMGR, 0, MAX, MAX);

    // Publish/subscribe.
    PSMODE = MQIA_PUBSUB_MODE: choice(QMGR, PUBSUB_MODES);
    PARENT = MQCA_PARENT: name(QMGR);
    TREELIFE = MQIA_TREE_LIFE_TIME: number(QMGR, 0, 604_000, 1800);
    PSRTYCNT = MQIA_PUBSUB_MAXMSG_RETRY_COUNT: number(QMGR, 0, MAX, 5).no_effect();
    PSNPMSG = MQIA_PUBSUB_NP_MSG: choice(QMGR, &[DISCARD, KEEP]).no_effect();
    PSNPRES = MQIA_PUBSUB_NP_RESP:
        choice(QMGR, &[("NORMAL", MQUNDELIVERED_NORMAL), ("SAFE", MQUNDELIVERED_SAFE), DISCARD, KEEP]).no_effect();
    PSSYNCPT = MQIA_PUBSUB_SYNC_PT: choice(QMGR, &[("IFPER", MQSYNCPOINT_IFPER), ("YES", MQSYNCPOINT_YES)]).no_effect();

    // Where publish/subscribe differs from IBM MQ's on purpose.
    ALTTOPIC = OPENMQI_ALTERABLE_TOPIC: choice(QMGR, &[("YES", 1), ("NO", 0)]);
    SUBLEVELS = OPENMQI_RECEIVING_LEVELS: choice(QMGR, &[("HIGHEST", 0), ("ALL", ALL_LEVELS)]);
    STRICT = OPENMQI_STRICT: choice(QMGR, NO_OR_YES);

    // Storage.
    IMGRCOVO = MQIA_MEDIA_IMAGE_RECOVER_OBJ: choice(QMGR, &[RECOVERABLE, UNRECOVERABLE]).no_effect();
    IMGINTVL = MQIA_MEDIA_IMAGE_INTERVAL: number_or(QMGR, 1, MAX, &[("OFF", MQMEDIMGINTVL_OFF)], 60).no_effect();
    IMGLOGLN = MQIA_MEDIA_IMAGE_LOG_LENGTH:
        number_or(QMGR, 1, MAX, &[("OFF", MQMEDIMGLOGLN_OFF)], MQMEDIMGLOGLN_OFF).no_effect();
    IMGSCHED = MQIA_MEDIA_IMAGE_SCHEDULING:
        choice(QMGR, &[("MANUAL", MQMEDIMGSCHED_MANUAL), ("AUTO", MQMEDIMGSCHED_AUTO)]).no_effect();

    // Clusters. The workload parameters mean nothing outside one.
    REPOS = MQCA_REPOSITORY_NAME: name(QMGR).needs(CLUSTERS);
    REPOSNL = MQCA_REPOSITORY_NAMELIST: name(QMGR).needs(CLUSTERS);
    CLWLDATA = MQCA_CLUSTER_WORKLOAD_DATA: text(QMGR, MQ_EXIT_DATA_LENGTH).stored();
    CLWLEXIT = MQCA_CLUSTER_WORKLOAD_EXIT: text(QMGR, MQ_EXIT_NAME_LENGTH).needs("exits");
    CLWLLEN = MQIA_CLUSTER_WORKLOAD_LENGTH: number(QMGR, 0, 100 * MEBIBYTE, 100).stored();
    CLWLMRUC = MQIA_CLWL_MRU_CHANNELS: number(QMGR, 1, MAX, MAX).stored();
    DEFCLXQ = MQIA_DEF_CLUSTER_XMIT_Q_TYPE:
        choice(QMGR, &[("SCTQ", MQCLXQ_SCTQ), ("CHANNEL", MQCLXQ_CHANNEL)]).stored();
    PSCLUS = MQIA_PUBSUB_CLUSTER:
        choice(QMGR, &[("ENABLED", MQPSCLUS_ENABLED), ("DISABLED", MQPSCLUS_DISABLED)]).stored();

    // Channels.
    CHAD = MQIA_CHANNEL_AUTO_DEF:
        choice(QMGR, &[("DISABLED", MQCHAD_DISABLED), ("ENABLED", MQCHAD_ENABLED)])
            .needs("automatic channel definition");
    CHADEXIT = MQCA_CHANNEL_AUTO_DEF_EXIT: text(QMGR, MQ_EXIT_NAME_LENGTH).needs("exits");
    IPADDRV = MQIA_IP_ADDRESS_VERSION:
        choice(QMGR, &[("IPV4", MQIPADDR_IPV4), ("IPV6", MQIPADDR_IPV6)]).needs("preferring IPv6");
    SCHINIT = MQIA_CHINIT_CONTROL: choice(QMGR, SERVICE_CONTROLS).needs("a channel initiator that is started by hand");

    // Security. Each default describes what openmqi really does, so that none claims a protection that is not there.
    CHLAUTH = MQIA_CHLAUTH_RECORDS: choice(QMGR, &[("ENABLED", MQCHLA_ENABLED), ("DISABLED", MQCHLA_DISABLED)]);
    REVDNS = MQIA_REVERSE_DNS_LOOKUP:
        choice(QMGR, &[("DISABLED", MQRDNS_DISABLED), ("ENABLED", MQRDNS_ENABLED)]).needs("host names in rules");
    CONNAUTH = MQCA_CONN_AUTH: text_or(QMGR, MQ_AUTH_INFO_NAME_LENGTH, "SYSTEM.DEFAULT.AUTHINFO.IDPWOS");
    INITKEY = MQCA_INITIAL_KEY: text(QMGR, MQ_INITIAL_KEY_LENGTH).needs("password protection");
    CERTLABL = MQCA_CERT_LABEL:
        text(QMGR.and(Kinds::CHANNELS), MQ_CERT_LABEL_LENGTH);
    CERTVPOL = MQIA_CERT_VAL_POLICY:
        choice(QMGR, &[("ANY", MQ_CERT_VAL_POLICY_ANY), ("RFC5280", MQ_CERT_VAL_POLICY_RFC5280)]).needs(TLS);
    KEYRPWD = MQCA_SSL_KEY_REPO_PASSWORD: text(QMGR, MQ_SSL_KEY_PASSPHRASE_LENGTH).needs(TLS);
    SSLCRLNL = MQCA_SSL_CRL_NAMELIST: name(QMGR).needs(TLS);
    SSLCRYP = MQCA_SSL_CRYPTO_HARDWARE: text(QMGR, MQ_SSL_CRYPTO_HARDWARE_LENGTH).needs(TLS);
    SSLFIPS = MQIA_SSL_FIPS_REQUIRED: choice(QMGR, &[("NO", MQSSL_FIPS_NO), ("YES", MQSSL_FIPS_YES)]).needs(TLS);
    SSLKEYR = MQCA_SSL_KEY_REPOSITORY: text(QMGR, MQ_SSL_KEY_REPOSITORY_LENGTH);
    SSLRKEYC = MQIA_SSL_RESET_COUNT: number(QMGR, 0, MAX, 0).needs(TLS);
    SUITEB = MQIA_SUITE_B_STRENGTH: choices(QMGR, SUITE_B_STRENGTHS, &[MQ_SUITE_B_NONE]).needs(TLS);

    // Events.
    AUTHOREV = MQIA_AUTHORITY_EVENT: event(QMGR);
    CHADEV = MQIA_CHANNEL_AUTO_DEF_EVENT: event(QMGR);
    CHLEV = MQIA_CHANNEL_EVENT: choice(QMGR, &[EVENT_OFF, EVENT_ON, ("EXCEPTION", MQEVR_EXCEPTION)]).needs(EVENTS);
    CMDEV = MQIA_COMMAND_EVENT: choice(QMGR, &[EVENT_OFF, EVENT_ON, ("NODISPLAY", MQEVR_NO_DISPLAY)]).needs(EVENTS);
    CONFIGEV = MQIA_CONFIGURATION_EVENT: event(QMGR);
    INHIBTEV = MQIA_INHIBIT_EVENT: event(QMGR);
    LOCALEV = MQIA_LOCAL_EVENT: event(QMGR);
    LOGGEREV = MQIA_LOGGER_EVENT: event(QMGR);
    PERFMEV = MQIA_PERFORMANCE_EVENT: event(QMGR);
    REMOTEEV = MQIA_REMOTE_EVENT: event(QMGR);
    SSLEV = MQIA_SSL_EVENT: event(QMGR);
    STRSTPEV = MQIA_START_STOP_EVENT: event(QMGR);

    // Accounting, statistics, monitoring and tracing.
    ACCTMQI = MQIA_ACCOUNTING_MQI: choice(QMGR, &[OFF, ON]).needs(ACCOUNTING);
    ACCTCONO = MQIA_ACCOUNTING_CONN_OVERRIDE: choice(QMGR, OVERRIDES).needs(ACCOUNTING);
    ACCTINT = MQIA_ACCOUNTING_INTERVAL: number(QMGR, 1, 604_800, 1800).stored();
    STATMQI = MQIA_STATISTICS_MQI: choice(QMGR, &[OFF, ON]).needs(STATISTICS);
    STATCHL = MQIA_STATISTICS_CHANNEL:
        choice(QMGR, LEVELS).needs_unless(STATISTICS, &[MQMON_NONE]),
        choice(SENDERS.and(RECEIVERS), INHERITED_LEVELS).needs_unless(STATISTICS, &[MQMON_OFF]);
    STATACLS = MQIA_STATISTICS_AUTO_CLUSSDR: choice(QMGR, INHERITED_LEVELS).needs_unless(STATISTICS, &[MQMON_OFF]);
    STATINT = MQIA_STATISTICS_INTERVAL: number(QMGR, 1, 604_800, 1800).stored();
    MONCHL = MQIA_MONITORING_CHANNEL:
        choice(QMGR, LEVELS).needs_unless(MONITORING, &[MQMON_NONE]),
        choice(Kinds::RUNNING_CHANNELS, INHERITED_LEVELS).needs_unless(MONITORING, &[MQMON_OFF]);
    MONACLS = MQIA_MONITORING_AUTO_CLUSSDR: choice(QMGR, INHERITED_LEVELS).needs_unless(MONITORING, &[MQMON_OFF]);
    ACTVTRC = MQIA_ACTIVITY_TRACE: choice(QMGR, &[OFF, ON]);
    ACTVCONO = MQIA_ACTIVITY_CONN_OVERRIDE: choice(QMGR, OVERRIDES);
    ACTIVREC = MQIA_ACTIVITY_RECORDING: choice(QMGR, RECORDINGS).needs("activity reports");
    ROUTEREC = MQIA_TRACE_ROUTE_RECORDING: choice(QMGR, RECORDINGS).needs("trace-route messages");
}
