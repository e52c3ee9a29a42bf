use anyhow::{Context, Error, ensure};
use serde::Deserialize;
use url::Url;

/// The service's public base URL. Links are built from it, never from a request's Host header.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Url")]
pub struct Site {
    scheme: String,
    domain: String,
    /// Empty, or the port with its colon.
    port: String,
}

impl Site {
    pub fn localhost(port: u16) -> Self {
        Self { scheme: "http".into(), domain: "localhost".into(), port: format!(":{port}") }
    }

    pub fn is_https(&self) -> bool {
        self.scheme == "https"
    }

    /// The origin of the front page.
    pub fn origin(&self) -> String {
        format!("{}://{}{}", self.scheme, self.domain, self.port)
    }

    pub fn studio_origin(&self, slug: &str) -> String {
        format!("{}://{slug}.{}{}", self.scheme, self.domain, self.port)
    }

    /// Returns the part of `host` before the site's domain: `""` for the front page, and `None` for a host outside
    /// the domain.
    pub fn parse_subdomain(&self, host: &str) -> Option<String> {
        let name = host.split(':').next()?.to_ascii_lowercase();
        match name.strip_suffix(&self.domain)? {
            "" => Some(String::new()),
            prefix => prefix.strip_suffix('.').filter(|label| !label.is_empty()).map(String::from),
        }
    }
}

impl TryFrom<Url> for Site {
    type Error = Error;

    fn try_from(url: Url) -> Result<Self, Error> {
        ensure!(matches!(url.scheme(), "http" | "https"), "the URL must start with http:// or https://");
        ensure!(url.path() == "/", "the URL must have no path");
        Ok(Self {
            scheme: url.scheme().into(),
            domain: url.domain().context("the URL needs a domain name, since studios are its subdomains")?.into(),
            port: url.port().map(|port| format!(":{port}")).unwrap_or_default(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subdomain_matches_only_hosts_in_the_site_domain() {
        let site = Site::localhost(8080);
        assert_eq!(site.parse_subdomain("localhost:8080").as_deref(), Some(""));
        assert_eq!(site.parse_subdomain("Moon.LOCALHOST").as_deref(), Some("moon"));
        for host in ["notlocalhost", ".localhost", "localhost.example", "127.0.0.1:8080", ""] {
            assert_eq!(site.parse_subdomain(host), None, "{host}");
        }
    }
}
