use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::IpNet;
use poem::Request;

/// Returns the client's IP address. Each proxy appends its peer to `X-Forwarded-For`, so the header is read from the
/// end while the hop is in `trusted_proxies`. An IPv6 client controls a whole /64, so it is truncated to that prefix.
pub(crate) fn resolve_client_ip(request: &Request, trusted_proxies: &[IpNet]) -> IpAddr {
    let peer = request.remote_addr().as_socket_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip());
    let forwarded = request.headers().get_all("x-forwarded-for").iter().rev();
    let mut hops = forwarded.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));

    let mut client = peer.to_canonical();
    while trusted_proxies.iter().any(|proxy| proxy.contains(&client))
        && let Some(Ok(previous_hop)) = hops.next().map(|address| address.trim().parse::<IpAddr>())
    {
        client = previous_hop.to_canonical();
    }
    match client {
        IpAddr::V6(address) if !address.is_loopback() => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        other => other,
    }
}
