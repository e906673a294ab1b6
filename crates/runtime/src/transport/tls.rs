//! TLS settings from a key repository: one PEM file with the certificates to trust and, optionally, this end's key and
//! certificate chain.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::server::WebPkiClientVerifier;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ClientConfig, ClientConnection, RootCertStore, ServerConfig};

use super::certificate::names_of;
use openmqi_abi::{Failure, Reason};
use openmqi_protocol::tls::{CipherSpec, TlsSession};

/// The longest repository file.
const MAX_REPOSITORY: usize = 8 << 20;
/// How `openssl pkcs12` writes a label before a key.
const LABEL_LINE: &str = "friendlyName:";

pub struct KeyRepository {
    path: PathBuf,
    trusted: Arc<RootCertStore>,
    identity: Option<Arc<CertifiedKey>>,
}

impl KeyRepository {
    /// `name` is the file, or the file without its `.pem`. A `label` chooses among its keys; without one, the first is used.
    pub fn open(name: &str, label: &str) -> Result<Self, Failure> {
        let path = locate(name)?;
        let unusable =
            |why: &dyn std::fmt::Display| Reason::KEY_REPOSITORY_ERROR.because(format!("{}: {why}", path.display()));
        let bytes = openmqi_system::text::read_file(&path, MAX_REPOSITORY).map_err(|error| unusable(&error))?;
        let text = openmqi_system::text::tidy_lines(&openmqi_system::text::decode(&bytes).0);
        let certificates: Vec<_> = CertificateDer::pem_slice_iter(text.as_bytes())
            .collect::<Result<_, _>>()
            .map_err(|error| unusable(&error))?;
        let mut trusted = RootCertStore::empty();
        if trusted.add_parsable_certificates(certificates.iter().cloned()).0 == 0 {
            return Err(unusable(&"it holds no certificate in PEM form"));
        }
        if text.contains("ENCRYPTED") {
            return Err(unusable(
                &"its key is encrypted; store it without a passphrase, in a file that only you can read",
            ));
        }
        let identity = choose_identity(&text, &certificates, label).map_err(|why| unusable(&why))?;
        Ok(Self { path, trusted: Arc::new(trusted), identity })
    }

    /// A client's certificate is asked for and checked. The channel decides whether one is required.
    pub fn server_config(&self) -> Result<Arc<ServerConfig>, Failure> {
        self.client_auth_config(false)
    }

    /// The server and client settings for the nodes of a group, which must all show certificates.
    pub fn mutual_configs(&self) -> Result<(Arc<ServerConfig>, Arc<ClientConfig>), Failure> {
        Ok((self.client_auth_config(true)?, self.client_config(default_provider())?))
    }

    fn client_auth_config(&self, requires_certificate: bool) -> Result<Arc<ServerConfig>, Failure> {
        let provider = Arc::new(default_provider());
        let verifier = WebPkiClientVerifier::builder_with_provider(Arc::clone(&self.trusted), Arc::clone(&provider));
        let verifier =
            if requires_certificate { verifier } else { verifier.allow_unauthenticated() }.build().map_err(failed)?;
        let builder =
            ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions().map_err(failed)?;
        Ok(Arc::new(builder.with_client_cert_verifier(verifier).with_cert_resolver(self.own_certificate()?)))
    }

    /// The settings for browsers. No client certificate is requested, since a browser would prompt its user for one.
    pub fn web_config(&self) -> Result<Arc<ServerConfig>, Failure> {
        let builder = ServerConfig::builder_with_provider(Arc::new(default_provider()));
        let builder = builder.with_safe_default_protocol_versions().map_err(failed)?;
        Ok(Arc::new(builder.with_no_client_auth().with_cert_resolver(self.own_certificate()?)))
    }

    fn own_certificate(&self) -> Result<Arc<SingleCertAndKey>, Failure> {
        let no_key = || Reason::KEY_REPOSITORY_ERROR.because(format!("{} holds no private key", self.path.display()));
        Ok(Arc::new(self.identity.clone().ok_or_else(no_key)?.into()))
    }

    /// The server's certificate must be for `host`. A post-quantum key exchange is preferred, or with `quantum_safe` required.
    pub fn dial(&self, host: &str, spec: CipherSpec, quantum_safe: bool) -> Result<rustls::Connection, Failure> {
        let mut provider = default_provider();
        provider.cipher_suites.retain(|suite| suite.suite().as_str().is_some_and(|name| spec.allows(name)));
        provider
            .kx_groups
            .retain(|group| !quantum_safe || group.name().as_str().is_some_and(|name| name.contains("MLKEM")));
        let name = ServerName::try_from(host.to_owned()).map_err(failed)?;
        Ok(ClientConnection::new(self.client_config(provider)?, name).map_err(failed)?.into())
    }

    fn client_config(&self, provider: CryptoProvider) -> Result<Arc<ClientConfig>, Failure> {
        let builder = ClientConfig::builder_with_provider(Arc::new(provider)).with_safe_default_protocol_versions();
        let builder = builder.map_err(failed)?.with_root_certificates(Arc::clone(&self.trusted));
        let config = match self.identity.clone() {
            Some(identity) => builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity))),
            None => builder.with_no_client_auth(),
        };
        Ok(Arc::new(config))
    }
}

fn locate(name: &str) -> Result<PathBuf, Failure> {
    let with = |extension| PathBuf::from(format!("{name}.{extension}"));
    let is_other_store = |path: &Path| path.extension().is_some_and(|it| it == "kdb" || it == "p12");
    let found = [with("pem"), name.into(), with("kdb"), with("p12")].into_iter().find(|path| path.is_file());
    match found.or_else(|| Some(name.into()).filter(|path: &PathBuf| is_other_store(path))) {
        Some(store) if is_other_store(&store) => Err(Reason::KEY_REPOSITORY_ERROR.because(format!(
            "openmqi reads PEM, not {}. Export a .kdb store with `runmqakm -keydb -convert -db FILE.kdb -stashed \
             -new_db FILE.p12 -new_format pkcs12`, then run `openssl pkcs12 -in FILE.p12 -out FILE.pem -nodes`",
            store.display()
        ))),
        Some(path) => Ok(path),
        None if name.is_empty() => {
            Err(Reason::KEY_REPOSITORY_ERROR.because("TLS needs a key repository, and none is named"))
        }
        None => Err(Reason::KEY_REPOSITORY_ERROR.because(format!("there is no key repository {name}.pem"))),
    }
}

/// Finds the key with this label, which is its friendly name or its certificate's common name.
fn choose_identity(
    text: &str,
    certificates: &[CertificateDer<'static>],
    label: &str,
) -> Result<Option<Arc<CertifiedKey>>, String> {
    for section in text.split_inclusive("PRIVATE KEY-----\n").collect::<Vec<_>>().chunks(2).map(<[_]>::concat) {
        let Some(key) = PrivateKeyDer::pem_slice_iter(section.as_bytes()).next() else { continue };
        let identity = identity(key.map_err(|error| error.to_string())?, certificates)?;
        let friendly = section.lines().rev().find_map(|line| line.trim().strip_prefix(LABEL_LINE)).map(str::trim);
        let subject = names_of(&identity.cert[0]).map(|(subject, _)| subject).unwrap_or_default();
        if label.is_empty()
            || friendly == Some(label)
            || subject.split(',').any(|part| part.strip_prefix("CN=") == Some(label))
        {
            return Ok(Some(identity));
        }
    }
    if label.is_empty() {
        Ok(None)
    } else {
        Err(format!("no key in it has the friendly name or common name '{label}'"))
    }
}

/// The key's own certificate, wherever in the file it is, and then the others as its chain.
fn identity(key: PrivateKeyDer<'static>, all: &[CertificateDer<'static>]) -> Result<Arc<CertifiedKey>, String> {
    let CryptoProvider { key_provider, .. } = default_provider();
    let key = key_provider.load_private_key(key).map_err(|error| error.to_string())?;
    let starting_with = |own: &CertificateDer<'static>| {
        let chain = [own].into_iter().chain(all.iter().filter(|other| *other != own)).cloned().collect();
        CertifiedKey::new(chain, Arc::clone(&key))
    };
    let found = all.iter().map(starting_with).find(|candidate| candidate.keys_match().is_ok());
    found.map(Arc::new).ok_or_else(|| "no certificate in it belongs to its private key".to_owned())
}

/// What a finished handshake established.
pub fn session_of(tls: &rustls::Connection) -> TlsSession {
    let cipher = tls.negotiated_cipher_suite().and_then(|suite| suite.suite().as_str()).unwrap_or_default();
    let (subject, issuer) = tls.peer_certificates().and_then(|chain| names_of(chain.first()?)).unzip();
    TlsSession { cipher: cipher.to_owned(), subject, issuer }
}

fn failed(error: impl std::fmt::Display) -> Failure {
    Reason::SSL_INITIALIZATION_ERROR.because(format!("TLS cannot be set up: {error}"))
}
