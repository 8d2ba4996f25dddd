"""Text to data and back: declarations, typed trees and doc comments."""
