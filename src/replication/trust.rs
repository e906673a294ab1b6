//! How nodes know each other: TLS with a proof from both ends, by one shared key or by certificates.

use std::path::Path;
use std::sync::Arc;

use aws_lc_rs::hkdf::{HKDF_SHA256, Salt};
use aws_lc_rs::signature::Ed25519KeyPair;
use rustls::client::AlwaysResolvesClientRawPublicKeys;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, SubjectPublicKeyInfoDer, UnixTime};
use rustls::server::AlwaysResolvesServerRawPublicKeys;
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::sign::CertifiedKey;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, DistinguishedName, Error, ServerConfig, SignatureScheme,
};
use zeroize::Zeroizing;

use crate::abi::{Failure, Reason};
use crate::transport::tls::Repository;

/// A stranger who dials learns the public key, and can then guess at the secret as fast as it likes.
const SHORTEST_KEY: usize = 32;

pub struct Trust {
    pub(super) answering: Arc<ServerConfig>,
    pub(super) dialling: Arc<ClientConfig>,
}

impl Trust {
    /// Every node derives the same key pair from the file, and takes no other.
    pub fn by_key(file: &Path) -> Result<Self, Failure> {
        let unusable =
            |why: String| Reason::KEY_REPOSITORY_ERROR.because(format!("the group key {}: {why}", file.display()));
        let text = Zeroizing::new(std::fs::read(file).map_err(|error| unusable(error.to_string()))?);
        if text.trim_ascii().len() < SHORTEST_KEY {
            return Err(unusable(format!("it has fewer than {SHORTEST_KEY} bytes; openssl rand -hex 32 makes one")));
        }
        Self::by_secret(text.trim_ascii()).map_err(|error| unusable(error.to_string()))
    }

    /// A node is whoever has a certificate from an authority in the repository.
    pub fn by_certificates(repository: &str) -> Result<Self, Failure> {
        let (answering, dialling) = Repository::open(repository, "")?.mutual_configs()?;
        Ok(Self { answering, dialling })
    }

    fn by_secret(secret: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let (provider, mut seed) = (Arc::new(default_provider()), Zeroizing::new([0; 32]));
        Salt::new(HKDF_SHA256, b"openmqi group").extract(secret).expand(&[b"node"], HKDF_SHA256)?.fill(&mut *seed)?;
        let private = Ed25519KeyPair::from_seed_unchecked(&*seed)?.to_pkcs8v1()?;
        let key = provider.key_provider.load_private_key(PrivateKeyDer::Pkcs8(private.as_ref().to_vec().into()))?;
        let public = key.public_key().ok_or("it has no public key")?.into_owned();
        let own = Arc::new(CertifiedKey::new(vec![public.to_vec().into()], key));
        let same = Arc::new(SameKey { public, algorithms: provider.signature_verification_algorithms });
        let versions = [&rustls::version::TLS13];
        let answering = ServerConfig::builder_with_provider(Arc::clone(&provider))
            .with_protocol_versions(&versions)?
            .with_client_cert_verifier(same.clone())
            .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(Arc::clone(&own))));
        let dialling = ClientConfig::builder_with_provider(provider)
            .with_protocol_versions(&versions)?
            .dangerous()
            .with_custom_certificate_verifier(same)
            .with_client_cert_resolver(Arc::new(AlwaysResolvesClientRawPublicKeys::new(own)));
        Ok(Self { answering: answering.into(), dialling: dialling.into() })
    }
}

#[derive(Debug)]
struct SameKey {
    public: SubjectPublicKeyInfoDer<'static>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl SameKey {
    fn check(&self, offered: &CertificateDer) -> Result<(), Error> {
        if **offered == *self.public { Ok(()) } else { Err(CertificateError::UnknownIssuer.into()) }
    }
}

/// What the two verifiers have in common.
macro_rules! signature_checks {
    () => {
        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            Err(rustls::PeerIncompatible::Tls12NotOffered.into())
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            _: &CertificateDer,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            verify_tls13_signature_with_raw_key(message, &self.public, signature, &self.algorithms)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            vec![SignatureScheme::ED25519]
        }

        fn requires_raw_public_keys(&self) -> bool {
            true
        }
    };
}

impl ServerCertVerifier for SameKey {
    fn verify_server_cert(
        &self,
        offered: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        self.check(offered).map(|()| ServerCertVerified::assertion())
    }

    signature_checks!();
}

impl ClientCertVerifier for SameKey {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        offered: &CertificateDer,
        _: &[CertificateDer],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        self.check(offered).map(|()| ClientCertVerified::assertion())
    }

    signature_checks!();
}
