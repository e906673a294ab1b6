/* Clients over TLS: whom each end trusts, and proving who one is by certificate. */
#include "support/network.h"

static void begin(void) {
    port = 0;
    serve();
    run(0, "mkdir ours theirs");
    run(0, CERTIFICATES " ours server client");
    run(0, CERTIFICATES " theirs client");
    mqsc(0, text("ALTER QMGR SSLKEYR('%s')\n"
                 "DEFINE CHANNEL(SECURE) CHLTYPE(SVRCONN) SSLCIPH(ANY_TLS13) SSLCAUTH(REQUIRED) SSLPEER('CN=cli*')\n"
                 "SET CHLAUTH(SECURE) TYPE(SSLPEERMAP) SSLPEER('CN=client') USERSRC(MAP) MCAUSER('app')\n",
                 scratch_path("ours/server")));
}

typedef struct {
    const char *host, *cipher, *repository, *label, *peer;
    MQLONG reason;
} Attempt;

static MQLONG quantum_safe = MQQSR_OPTIONAL;

static void try_secure(const Attempt *attempt) {
    MQCD cd = channel_at("SECURE", text("%s(%d)", attempt->host, port));
    MQSCO sco = {MQSCO_DEFAULT};
    sco.Version = MQSCO_VERSION_5;
    strcpy(sco.KeyRepository, scratch_path(attempt->repository));
    strcpy(sco.CertificateLabel, attempt->label);
    strcpy(cd.SSLCipherSpec, attempt->cipher);
    cd.Version = MQCD_VERSION_13;
    cd.QuantumSafeRequired = quantum_safe;
    cd.SSLPeerNamePtr = (char *)attempt->peer;
    cd.SSLPeerNameLength = (MQLONG)strlen(attempt->peer);
    try_log_in(CNO(.ClientConnPtr = &cd, .SSLConfigPtr = &sco), NULL, NULL);
}

ISOLATED_CASE(certificate_proves_who_the_client_is) {
    enum { LARGE = 1 << 20 };
    char *sent = repeated('x', LARGE), *received = allocate(LARGE);
    MQMD md = MD();
    MQLONG length;
    begin();
    /* The label picks the second of two keys. */
    write_file("both.pem", text("%s%s", read_file("ours/server.pem"), read_file("ours/client.pem")));
    OK(try_secure(&(Attempt){"localhost", "TLS_AES_128_GCM_SHA256", "both", "client", "CN=server", 0}));
    MQHOBJ q = open_for("DEV.QUEUE.1", MQOO_INPUT_SHARED | MQOO_OUTPUT);
    OK(MQPUT(hconn, q, &MD(), &PMO(), LARGE, sent, OUTCOME));
    OK(MQGET(hconn, q, &md, &GMO(), LARGE, received, &length, OUTCOME));
    CHECK(length == LARGE && memcmp(sent, received, LARGE) == 0);
    FIELD(md.UserIdentifier, "app");
    disconnect();
    stop_serving("-i");
}

ISOLATED_CASE(quantum_safe_key_exchange_needs_tls_1_3) {
    Attempt modern = {"localhost", "ANY", "ours/client", "", "", 0}, older = modern;
    older.cipher = "ANY_TLS12";
    begin();
    mqsc(0, "ALTER CHANNEL(SECURE) CHLTYPE(SVRCONN) SSLCIPH(ANY)");
    OK(try_secure(&older));
    disconnect();
    quantum_safe = MQQSR_REQUIRED;
    FAILS(MQRC_SSL_INITIALIZATION_ERROR, try_secure(&older));
    OK(try_secure(&modern));
    quantum_safe = MQQSR_OPTIONAL;
    disconnect();
    stop_serving("-i");
}

ISOLATED_CASE(each_mismatch_is_refused) {
    static const Attempt attempts[] = {
        {"localhost", "ANY", "ours/client.pem", "", "", MQRC_NONE},
        {"127.0.0.1", "ANY", "ours/client", "", "", MQRC_SSL_INITIALIZATION_ERROR},
        {"localhost", "ANY", "theirs/client", "", "", MQRC_SSL_INITIALIZATION_ERROR},
        {"localhost", "ANY", "impostor", "", "", MQRC_SSL_INITIALIZATION_ERROR},
        {"localhost", "ANY", "ours/client", "", "CN=other", MQRC_SSL_PEER_NAME_MISMATCH},
        {"localhost", "ANY", "ours/client", "other", "", MQRC_KEY_REPOSITORY_ERROR},
        {"localhost", "ANY", "missing", "", "", MQRC_KEY_REPOSITORY_ERROR},
        {"localhost", "ANY", "store.kdb", "", "", MQRC_KEY_REPOSITORY_ERROR},
        {"localhost", "TRIPLE_DES_SHA_US", "ours/client", "", "", MQRC_UNSUPPORTED_CIPHER_SUITE},
        {"localhost", "", "ours/client", "", "", MQRC_SSL_INITIALIZATION_ERROR},
        {"localhost", "ANY_TLS12", "ours/client", "", "", MQRC_SSL_INITIALIZATION_ERROR},
        {"localhost", "ANY", "ours/authority", "", "", MQRC_NOT_AUTHORIZED},
        {"localhost", "ANY", "ours/server", "", "", MQRC_NOT_AUTHORIZED},
    };
    begin();
    write_file("impostor.pem", text("%s%s", read_file("theirs/client.pem"), read_file("ours/authority.pem")));
    FOR_EACH(attempt, attempts) {
        GIVES(attempt->reason, try_secure(attempt));
        if (attempt->reason == MQRC_NONE)
            disconnect();
    }
    mqsc(0, "ALTER CHANNEL(SECURE) CHLTYPE(SVRCONN) CERTLABL('server')");
    FAILS(MQRC_SSL_INITIALIZATION_ERROR, try_secure(&attempts[0]));
    mqsc(0, "ALTER QMGR CERTLABL('server')");
    OK(try_secure(&attempts[0]));
    disconnect();
    stop_serving("-i");
}

ISOLATED_CASE(a_rule_can_name_every_attribute_of_a_certificate) {
    static const char *const blocked[] = {
        "SERIALNUMBER=9A:2B,CN=client", "SERIALNUMBER=00:9a:2b", "MAIL=app@example.com", "E=app@*",
        "UID=u7", "USERID=u7", "T=Clerk", "OU=Tills,OU=Shops", "DC=example,DC=com", "O=\"Müller, Söhne\"",
        "STREET=1 High St", "L=Deal", "ST=Kent", "SP=Kent", "S=Kent", "PC=CT14", "C=GB",
        "UNSTRUCTUREDNAME=till.example.com", "UNSTRUCTUREDADDRESS=192.0.2.7", "DNQ=second",
    };
    static const char *const masks[] = {"utf8only", "default", "pkix"};
    static const Attempt attempt = {"localhost", "ANY", "full", "", "", 0};
    begin();
    /* The masks have openssl write the organisation as a UTF8String, a TeletexString and a BMPString. */
    FOR_EACH (mask, masks) {
        write_file("openssl.cnf", text("[req]\nstring_mask=%s\ndistinguished_name=none\n[none]\n", *mask));
        run(0, "openssl req -config openssl.cnf -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -utf8 "
               "-set_serial 0x9A2B -CA ours/authority.pem -CAkey ours/authority.key -keyout full.key -out full.crt "
               "-addext basicConstraints=CA:FALSE -multivalue-rdn -subj '/DC=com/DC=example/C=GB/ST=Kent/L=Deal"
               "/postalCode=CT14/street=1 High St/O=Müller, Söhne/OU=Shops/OU=Tills/title=Clerk/CN=client+UID=u7"
               "/emailAddress=app@example.com/unstructuredName=till.example.com/unstructuredAddress=192.0.2.7"
               "/dnQualifier=second'");
        write_file("full.pem",
                   text("%s%s%s", read_file("full.key"), read_file("full.crt"), read_file("ours/authority.pem")));
        mqsc(0, "SET CHLAUTH(SECURE) TYPE(SSLPEERMAP) SSLPEER('SERIALNUMBER=1A:2B') USERSRC(NOACCESS) ACTION(REPLACE)");
        OK(try_secure(&attempt));
        mqsc(0, "DISPLAY CHSTATUS(SECURE) SSLPEER");
        CONTAINS(output, "SSLPEER(SERIALNUMBER=00:9A:2B,DNQ=second,");
        disconnect();
        FOR_EACH (pattern, blocked) {
            if (mask != masks && strncmp(*pattern, "O=", 2) != 0)
                continue;
            /* With the name that the mapping rule has, this one is the more specific. */
            const char *rule = text("SET CHLAUTH(SECURE) TYPE(SSLPEERMAP) SSLPEER('%s%s')", *pattern,
                                    strstr(*pattern, "CN=") ? "" : ",CN=client");
            mqsc(0, text("%s USERSRC(NOACCESS)", rule));
            FAILS(MQRC_NOT_AUTHORIZED, try_secure(&attempt));
            mqsc(0, text("%s ACTION(REMOVE)", rule));
        }
    }
    stop_serving("-i");
}

ISOLATED_CASE(a_pattern_that_could_never_match_is_refused) {
    begin();
    mqsc(10, "SET CHLAUTH(SECURE) TYPE(SSLPEERMAP) SSLPEER('CNAME=client') USERSRC(NOACCESS)");
    CONTAINS(output, "names CNAME, which is none of SERIALNUMBER, MAIL,");
    mqsc(10, "SET CHLAUTH(SECURE) TYPE(SSLPEERMAP) SSLPEER('CN=*') SSLCERTI('SERIALNUMBER=1A') USERSRC(NOACCESS)");
    mqsc(10, "ALTER CHANNEL(SECURE) CHLTYPE(SVRCONN) SSLPEER('CN=cl*nt')");
    FAILS(MQRC_SSL_PEER_NAME_ERROR, try_secure(&(Attempt){"localhost", "ANY", "ours/client", "", "CNAME=server", 0}));
    stop_serving("-i");
}
