//! Asking the kernel whose process is at the other end of a TCP connection within this machine.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::{IpAddr, SocketAddr};

/// The state in which a socket can send.
const ESTABLISHED: &str = "01";
/// A table that changes while it is read may leave a row out.
const READINGS: usize = 2;

/// Given this end and the peer's, whether the peer's socket belongs to the user that this process runs as. Root does
/// not count for another user, since a proxy that root runs may relay anybody.
pub(super) fn is_from_own_user(ends: [SocketAddr; 2]) -> bool {
    let [own, peer] = ends.map(|end| SocketAddr::new(end.ip().to_canonical(), end.port()));
    if !peer.ip().is_loopback() && peer.ip() != own.ip() {
        return false;
    }
    let search = |table: &&str| {
        let mut rows = BufReader::new(File::open(table).ok()?).lines().map_while(Result::ok);
        rows.find_map(|row| user_in(&row, peer, own))
    };
    let user = ["/proc/net/tcp", "/proc/net/tcp6"].repeat(READINGS).iter().find_map(search);
    user == Some(rustix::process::geteuid().as_raw())
}

/// The user of a row's socket, if that is open and leads from `from` to `to`.
fn user_in(row: &str, from: SocketAddr, to: SocketAddr) -> Option<u32> {
    let [_, local, remote, state, _, _, _, user, _, inode, ..] = row.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    // A socket that its process has closed has no inode, and is shown as root's.
    let is_open = state == ESTABLISHED && inode != "0";
    (is_open && address_in(local)? == from && address_in(remote)? == to).then(|| user.parse().ok())?
}

/// The kernel prints an address as 32-bit words in the machine's own byte order.
fn address_in(field: &str) -> Option<SocketAddr> {
    let (words, port) = field.split_once(':')?;
    let words = hex::decode(words).ok()?;
    let bytes: Vec<u8> = words.as_chunks().0.iter().flat_map(|&word| u32::from_be_bytes(word).to_ne_bytes()).collect();
    let address = match <[u8; 4]>::try_from(&bytes[..]) {
        Ok(short) => IpAddr::from(short),
        Err(_) => IpAddr::from(<[u8; 16]>::try_from(bytes).ok()?),
    };
    Some(SocketAddr::new(address.to_canonical(), u16::from_str_radix(port, 16).ok()?))
}

#[cfg(test)]
mod tests {
    use std::net::{TcpListener, TcpStream};

    use super::*;

    #[test]
    fn a_peer_is_this_users_until_it_closes_its_socket() {
        for address in ["127.0.0.1:0", "127.0.0.2:0", "[::1]:0", "[::ffff:127.0.0.1]:0"] {
            // A machine may have no IPv6.
            let listener = match TcpListener::bind(address) {
                Err(_) if address.starts_with('[') => continue,
                listener => listener.unwrap(),
            };
            let peer = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
            let (accepted, from) = listener.accept().unwrap();
            let ends = [accepted.local_addr().unwrap(), from];
            assert!(is_from_own_user(ends), "{address}");
            rustix::net::shutdown(&peer, rustix::net::Shutdown::Both).unwrap();
            drop(peer);
            assert!(!is_from_own_user(ends), "{address}");
        }
    }
}
