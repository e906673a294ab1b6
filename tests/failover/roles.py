"""The programs of the test, the objects that they use, and whose messages each reader must see.

The group is QM1. Its neighbour FAR is an ordinary queue manager, with a channel each way, and is QM1's child.
"""

from dataclasses import dataclass

COMMON_OBJECTS = """
DEFINE CHANNEL(TEST) CHLTYPE(SVRCONN) MCAUSER('tester')
ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) CHCKCLNT(OPTIONAL)
REFRESH SECURITY TYPE(CONNAUTH)
SET CHLAUTH(TEST) TYPE(BLOCKUSER) USERLIST(nobody)
ALTER QMGR PLAINPWD(YES)
DEFINE SUB(FOLLOWER) TOPICSTR('news/#') DESTCLAS(MANAGED)
DEFINE QLOCAL({other}) USAGE(XMITQ) MAXDEPTH(9999999) TRIGGER INITQ(SYSTEM.CHANNEL.INITQ)
DEFINE CHANNEL({own}.{other}) CHLTYPE(SDR) XMITQ({other}) CONNAME('{addresses}') SHORTTMR(1) SHORTRTY(999999)
DEFINE CHANNEL({other}.{own}) CHLTYPE(RCVR) MCAUSER('tester')
"""
GROUP_OBJECTS = """
DEFINE QLOCAL(IN) MAXDEPTH(9999999)
DEFINE QLOCAL(OUT) MAXDEPTH(9999999)
DEFINE QLOCAL(HOLD)
DEFINE QLOCAL(SINGLES) MAXDEPTH(9999999)
DEFINE QREMOTE(AWAY) RNAME(ECHO) RQMNAME(FAR)
DEFINE QLOCAL(BACK) MAXDEPTH(9999999)
"""
NEIGHBOUR_OBJECTS = """
DEFINE QREMOTE(ECHO) RNAME(BACK) RQMNAME(QM1)
ALTER QMGR PARENT(QM1)
"""


@dataclass(frozen=True)
class Role:
    name: str
    # These three are arguments of client.c. The pauses keep a writer from outrunning a reader that takes one at a time.
    action: str
    target: str
    pause_ms: int = 5
    is_far: bool = False
    # For a reader, the writers whose messages reach it.
    sources: tuple["Role", ...] = ()

    def needs_channel(self) -> bool:
        return self.is_far or self.target == "BACK"


LOADER = Role("loader", "load", "HOLD")
# Each retains one publication before the first fault, which every later start sends across the link again.
ANNOUNCERS = (
    Role("announcer", "announce", "news/retained/once"),
    Role("far announcer", "announce", "news/retained/far/once", is_far=True),
)
RETAINERS = (
    Role("retainer", "retain", "news/retained/often", pause_ms=2),
    Role("far retainer", "retain", "news/retained/far/often", pause_ms=50, is_far=True),
)
PUTTERS = (Role("writer", "write", "IN"), Role("putter", "put", "IN"))
PUBLISHER = Role("publisher", "publish", "news/plain")
SENDER = Role("sender", "write", "AWAY", pause_ms=20)
FEEDER = Role("feeder", "put", "SINGLES", pause_ms=10)
WRITERS = (*PUTTERS, PUBLISHER, SENDER, FEEDER, *RETAINERS)

RETAINED = (*ANNOUNCERS, *RETAINERS)
READERS = (
    Role("relay", "relay", "IN", sources=PUTTERS),
    Role("reader", "read", "OUT", sources=PUTTERS),
    Role("getter", "get", "SINGLES", sources=(FEEDER,)),
    Role("receiver", "read", "BACK", sources=(SENDER,)),
    Role("subscriber", "resume", "FOLLOWER", sources=(PUBLISHER, *RETAINED)),
    Role("far subscriber", "resume", "FOLLOWER", is_far=True, sources=(PUBLISHER, *RETAINED)),
    Role("watcher", "watch", "news/retained/#", sources=RETAINED),
    Role("far watcher", "watch", "news/retained/#", is_far=True, sources=RETAINED),
)
# They start once the subscribers have had a publication from each source, so that one is retained for each.
SAMPLERS = (
    Role("sampler", "sample", "news/retained/#", pause_ms=50, sources=RETAINED),
    Role("far sampler", "sample", "news/retained/#", pause_ms=50, is_far=True, sources=RETAINED),
)
UNLOADER = Role("unloader", "unload", "HOLD", sources=(LOADER,))
# Those that run through the faults.
WORKERS = (*WRITERS, *READERS, *SAMPLERS)
